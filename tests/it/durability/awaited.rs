//! Every call can be awaited on any executor, blocks no thread that polls it, and can be cancelled.

use std::pin::pin;
use std::sync::mpsc;
use std::task::{Context, Waker};
use std::{future, thread};

use futures_lite::future::block_on;
use lane_types::durability::{Error, FrameWrites};
use tokio::runtime::Builder;

use super::watched::Watched;
use super::*;

on_every_store!(
    every_call_works_on_three_executors,
    commits_cancelled_at_seeded_moments_leave_the_handle_and_the_record_agreeing,
    cancelled_tasks_have_their_endings_once_flushed,
);

async fn open<L: LaneType>(records: &Records, key: &str) -> Handle<u32, L> {
    let opened = records.open_async(key).await.unwrap();
    opened.start_fresh_async().await.unwrap()
}

/// Polls once and cancels. Says whether the future had finished.
fn poll_once(future: impl Future) -> bool {
    let polled = pin!(future).poll(&mut Context::from_waker(Waker::noop()));
    polled.is_ready()
}

/// Holds up the store's next write, and gives word that it has begun and the means to let it go on.
fn hold_next_write(store: &Watched) -> (mpsc::Receiver<()>, mpsc::Sender<()>) {
    let ((announce, begun), (release, released)) = (mpsc::channel(), mpsc::channel());
    let hold = move || {
        let _ = announce.send(());
        released.recv_timeout(PATIENCE).unwrap();
    };
    store.controls().before_write = Some(Box::new(hold));
    (begun, release)
}

async fn every_call(records: Records) {
    let leftovers = async || match records.open_async::<u32, Lane>(KEY).await.unwrap() {
        Opened::Leftovers(leftovers) => leftovers,
        Opened::Fresh(_) => panic!("there are no leftovers"),
    };
    let mut handle = open::<Lane>(&records, KEY).await;
    handle.commit_async(1).await.unwrap();
    handle.replace_async(vec![2]).await.unwrap();
    let brief = records
        .wait_async::<u32>(KEY, 1, Duration::from_millis(3))
        .await;
    assert!(matches!(brief, Ok(Found::Running(it)) if it.steps == 1));
    drop(handle);
    drop(leftovers().await);

    let mut handle = leftovers().await.carry_on_async().await.unwrap();
    let reader = handle.reader();
    handle.commit_async(3).await.unwrap();
    let waiting = records.wait_async(KEY, 2, PATIENCE);
    let (waited, failed) = futures_lite::future::zip(waiting, handle.fail_async("no model")).await;
    failed.unwrap();
    let frame = reader.await.unwrap();
    assert_eq!((frame.steps, &frame.transcript[..]), (2, &[2, 3][..]));
    assert_eq!(ended(waited.unwrap()), frame);
    assert_eq!(ended(records.latest_async(KEY).await.unwrap()), frame);
    open::<Lane>(&records, KEY)
        .await
        .stop_async("enough")
        .await
        .unwrap();
    open::<Lane>(&records, KEY)
        .await
        .complete_async()
        .await
        .unwrap();

    let attempts = records.list_async().await.unwrap().attempts.into_iter();
    let endings = attempts.map(|it| it.ending.unwrap().name());
    assert!(endings.eq(["dropped", "failed", "stopped", "completed"]));
    assert_eq!(
        records
            .backlog::<Lane>([KEY])
            .next_key_async()
            .await
            .unwrap(),
        None
    );
    assert_eq!(records.copy_to_async(&in_memory()).await.unwrap().keys, 1);
    records.remove_through_async(KEY, 2).await.unwrap();
    assert_eq!(
        records.frame_async::<u32>(KEY, 2).await.unwrap(),
        Found::Absent
    );
    assert!(records.delete_async(KEY).await.unwrap());
    assert_eq!(records.status_async(KEY).await.unwrap(), None);
    records.flush_async().await.unwrap();
}

fn every_call_works_on_three_executors(records: &Records) {
    for mut builder in [Builder::new_current_thread(), Builder::new_multi_thread()] {
        let runtime = builder.build().unwrap();
        runtime
            .block_on(runtime.spawn(every_call(records.clone())))
            .unwrap();
    }
    block_on(every_call(records.clone()));
}

#[test]
fn the_store_is_never_called_on_the_thread_that_polls_or_drops() {
    let (store, records) = Watched::new();
    block_on(every_call(records.clone()));
    assert!(!store.controls().threads.contains(&thread::current().id()));

    // Nor by the `Drop` of a blocking handle or of its leftovers.
    let handle = fresh::<u32, Lane>(&records, KEY);
    drop(fresh::<u32, Lane>(&records, "another key"));
    let leftovers = leftovers_of::<u32, Lane>(&records, "another key");
    store.controls().threads.clear();
    drop((handle, leftovers));
    assert_eq!(store.controls().threads.len(), 2);
    assert!(!store.controls().threads.contains(&thread::current().id()));
}

#[test]
fn a_cancelled_commit_is_taken_at_once_or_not_at_all_and_a_drop_waits_for_neither() {
    let (store, records) = Watched::new();
    let mut handle = block_on(open::<Lane>(&records, KEY));
    let (_begun, release) = hold_next_write(&store);
    drop(handle.commit_async(1));
    assert!(!poll_once(handle.commit_async(2)));
    assert!(!poll_once(handle.commit_async(3)));
    assert_eq!((handle.steps(), handle.transcript()), (1, &[2][..]));

    let reader = handle.reader();
    drop(handle);
    assert!(!reader.has_ended() && !poll_once(records.flush_async()));
    release.send(()).unwrap();
    records.flush().unwrap();
    assert_eq!(latest::<u32>(&records).transcript, [2]);
    assert_eq!(reader.wait().unwrap(), latest(&records));
}

#[test]
fn a_cancelled_commit_that_fails_is_written_with_the_next_and_an_awaited_one_is_handed_back() {
    let (store, records) = Watched::new();
    let mut handle = block_on(open::<Lane>(&records, KEY));
    store.controls().failing = vec!["append"];
    let (_begun, release) = hold_next_write(&store);
    assert!(!poll_once(handle.commit_async(1)));
    release.send(()).unwrap();
    assert_eq!(*block_on(handle.commit_async(2)).unwrap_err().value, 2);
    assert_eq!(
        *block_on(handle.replace_async(vec![3])).unwrap_err().value,
        [3]
    );
    assert_eq!((handle.steps(), handle.transcript()), (1, &[1][..]));

    store.controls().failing.clear();
    commit_all(&mut handle, [4]);
    handle.complete().unwrap();
    assert_eq!(latest::<u32>(&records).transcript, [1, 4]);
}

#[test]
fn a_cancelled_opening_frees_the_key_and_a_cancelled_ending_is_still_written() {
    let (store, records) = Watched::new();
    let (begun, release) = hold_next_write(&store);
    assert!(!poll_once(records.open_async::<u32, Lane>(KEY)));
    begun.recv().unwrap();
    release.send(()).unwrap();
    records.flush().unwrap();

    let handle = fresh::<u32, Lane>(&records, KEY);
    let (_begun, release) = hold_next_write(&store);
    assert!(!poll_once(handle.complete_async()));
    release.send(()).unwrap();
    records.flush().unwrap();
    assert_eq!(listed(&records), [(1, 0, "dropped"), (2, 0, "completed")]);
}

#[test]
fn a_key_is_not_busy_because_of_a_cancelled_call_that_is_still_under_way() {
    let (store, records) = Watched::new();
    let cancellations: [&dyn Fn() -> bool; 4] = [
        &|| poll_once(records.open_async::<u32, Lane>(KEY)),
        &|| poll_once(leftovers::<u32>(&records).carry_on_async()),
        &|| poll_once(leftovers::<u32>(&records).give_up_async("no")),
        &|| poll_once(records.remove_through_async(KEY, 1)),
    ];
    for cancel in cancellations {
        records.flush().unwrap();
        let (begun, release) = hold_next_write(&store);
        assert!(!cancel());
        begun.recv().unwrap();
        let mut reopening = pin!(records.open_async::<u32, Lane>(KEY));
        assert!(!poll_once(&mut reopening));
        // Time for an opening that does not wait to be refused.
        thread::sleep(Duration::from_millis(20));
        release.send(()).unwrap();
        drop(block_on(reopening).unwrap());
    }
}

#[test]
fn an_awaited_commit_tells_of_a_lost_claim() {
    let folder = Folder::new();
    let mut handle = block_on(open::<Lane>(&folder.records, KEY));
    fs::remove_file(folder.file()).unwrap();
    let lost = block_on(handle.commit_async(1)).unwrap_err();
    assert!(matches!(lost.error, Error::ClaimLost { .. }) && handle.steps() == 0);
}

fn commits_cancelled_at_seeded_moments_leave_the_handle_and_the_record_agreeing(records: &Records) {
    let mut random = fastrand::Rng::with_seed(14);
    for writes in [FrameWrites::EachStep, FrameWrites::AtEnding].repeat(5) {
        let records = records.clone().with_frame_writes(writes);
        let mut handle = block_on(open::<Worker>(&records, KEY));
        let (mut expected, mut steps) = (Vec::new(), 0);
        for step in 0..60 {
            match random.u8(..10) {
                0 => handle.commit(step).unwrap(),
                1 | 2 => block_on(handle.commit_async(step)).unwrap(),
                3 => drop(poll_once(handle.replace_async(vec![step]))),
                _ => drop(poll_once(handle.commit_async(step))),
            }
            if handle.steps() > steps {
                steps += 1;
                expected.push(step);
            } else if handle.transcript() == [step] {
                expected = vec![step];
            }
            assert_eq!(handle.transcript(), expected);
            thread::sleep(Duration::from_micros(random.u64(..300)));
        }
        drop(handle);
        let frame = ended::<u32>(block_on(records.latest_async(KEY)).unwrap());
        assert_eq!((frame.steps, frame.transcript), (steps, expected));
    }
}

fn cancelled_tasks_have_their_endings_once_flushed(records: &Records) {
    let runtime = Builder::new_current_thread().build().unwrap();
    runtime.block_on(async {
        for task in 0..200 {
            let mut handle = open::<Lane>(records, &task.to_string()).await;
            handle.commit_async(1).await.unwrap();
            tokio::spawn(async move {
                future::pending::<()>().await;
                handle.complete_async().await
            });
        }
    });
    drop(runtime);
    records.flush().unwrap();
    assert_eq!(listed(records), [(1, 1, "dropped"); 200]);
}
