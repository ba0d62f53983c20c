//! The ending is written exactly once, whichever way the lane leaves.

use std::{fs, future, panic};

use lane_types::ResumeAuthority;
use lane_types::durability::{Ending, FrameWrites, Handle, Records};

use super::*;

type Exit = fn(Handle<u32>);

fn exits() -> [(Exit, Ending); 5] {
    let reason = || "two\nlines".to_owned();
    [
        (|it| it.complete().unwrap(), Ending::Completed),
        (
            |it| it.fail("two\nlines").unwrap(),
            Ending::Failed { reason: reason() },
        ),
        (
            |it| it.stop("two\nlines").unwrap(),
            Ending::Stopped { reason: reason() },
        ),
        (drop, Ending::Dropped),
        (panic_holding, Ending::Panicked),
    ]
}

fn panic_holding<T>(held: T) {
    let unwound = panic::catch_unwind(panic::AssertUnwindSafe(move || {
        let _held = held;
        panic!("a bug");
    }));
    assert!(unwound.is_err());
}

#[test]
fn every_exit_writes_its_ending_once_under_every_authority() {
    for (authority, lane) in ResumeAuthority::ALL
        .into_iter()
        .zip(["lane", "child", "worker"])
    {
        for (exit, ending) in exits() {
            let folder = Folder::new();
            let mut handle = begin(&folder.records, authority);
            commit_all(&mut handle, [4, 5]);
            exit(handle);

            let frame = latest::<u32>(&folder.records);
            assert_eq!((&*frame.key, &*frame.lane), (KEY, lane));
            assert_eq!((frame.attempt, frame.steps), (1, 2));
            assert_eq!((frame.transcript, frame.ending), (vec![4, 5], ending));
            let text = fs::read_to_string(folder.file()).unwrap();
            assert_eq!(text.matches(r#"{"end":"#).count(), 1);
        }
    }
}

#[test]
fn the_reader_gets_the_frame_that_the_store_holds() {
    for writes in [FrameWrites::EachStep, FrameWrites::AtEnding] {
        for (exit, ending) in exits() {
            let records = in_memory().with_frame_writes(writes);
            let (mut writer, reader) = read::<_, Child>(&records);
            commit_all(&mut writer, [1, 2]);
            writer.replace(vec![3]).unwrap();
            writer.commit(4).unwrap();
            exit(writer.into_any());

            let frame = reader.wait().unwrap();
            assert_eq!(frame, latest(&records));
            assert_eq!(
                (frame.steps, frame.transcript, frame.ending),
                (3, vec![3, 4], ending)
            );
        }
    }
}

#[tokio::test]
async fn a_cancelled_task_is_dropped_and_a_panicking_one_is_panicked() {
    let records = in_memory();
    let (mut writer, reader) = read::<_, Child>(&records);
    let (committed, has_committed) = tokio::sync::oneshot::channel();
    let task = tokio::spawn(async move {
        writer.commit(1).unwrap();
        committed.send(()).unwrap();
        future::pending::<()>().await;
        writer.complete()
    });
    has_committed.await.unwrap();
    task.abort();
    let frame = reader.await.unwrap();
    assert_eq!((frame.transcript, frame.ending), (vec![1], Ending::Dropped));

    let (mut writer, reader) = read::<_, Child>(&records);
    tokio::spawn(async move {
        writer.commit(1).unwrap();
        tokio::task::yield_now().await;
        panic!("a bug");
    });
    assert_eq!(reader.await.unwrap().ending, Ending::Panicked);
}

#[test]
fn an_attempt_run_by_a_destructor_is_not_blamed_for_the_panic() {
    struct Cleanup(Records);
    impl Drop for Cleanup {
        fn drop(&mut self) {
            drop(begin::<u32>(&self.0, ResumeAuthority::Parent));
        }
    }
    let records = in_memory();
    panic_holding(Cleanup(records.clone()));
    assert_eq!(latest::<u32>(&records).ending, Ending::Dropped);
}

#[test]
fn a_reason_cannot_steer_a_terminal() {
    let reason = "\u{1b}[2J\nbye".into();
    assert_eq!(
        Ending::Failed { reason }.to_string(),
        r"failed: \u{1b}[2J\nbye"
    );
}
