//! What a supervisor asks: how an attempt stands, since when, and to be told when it ends.

use std::thread;
use std::time::{SystemTime, UNIX_EPOCH};

use lane_types::ResumeAuthority::Own;
use lane_types::durability::{Store, Timestamp};

use super::watched::Watched;
use super::*;

on_every_store!(
    an_attempt_tells_when_it_began_last_committed_and_ended,
    waiting_outlasts_an_attempt_that_has_yet_to_begin,
);

fn an_attempt_tells_when_it_began_last_committed_and_ended(records: &Records) {
    let now = || {
        thread::sleep(Duration::from_millis(2));
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap()
            .as_millis()
    };
    let times = || records.status(KEY).unwrap().unwrap().times;
    let mut clock = vec![now()];
    let mut handle = begin(records, Own);
    assert_eq!((times().committed_at, times().ended_at), (None, None));
    handle.commit(1).unwrap();
    clock.push(now());
    handle.commit(2).unwrap();
    clock.push(now());
    handle.complete().unwrap();
    clock.push(now());

    let times = times();
    let moments = [times.began_at, times.committed_at, times.ended_at];
    for (moment, bounds) in moments.into_iter().zip(clock.windows(2)) {
        let millis = moment.map(Timestamp::unix_millis).unwrap();
        assert!((bounds[0]..bounds[1]).contains(&millis.into()));
    }
    assert!(times.began_at.unwrap().elapsed() >= Duration::from_millis(6));
}

fn waiting_outlasts_an_attempt_that_has_yet_to_begin(records: &Records) {
    let wait = |attempt, timeout| records.wait::<u32>(KEY, attempt, timeout).unwrap();
    assert_eq!(wait(1, Duration::from_millis(5)), Found::Absent);
    let first = begin::<u32>(records, Own);
    assert!(matches!(wait(1, Duration::ZERO), Found::Running(_)));
    thread::scope(|scope| {
        let waiter = scope.spawn(|| wait(2, Duration::MAX));
        drop(first);
        let mut second = begin(records, Own);
        commit_all(&mut second, [5]);
        second.complete().unwrap();
        assert_eq!(ended(waiter.join().unwrap()).transcript, [5]);
    });
    records.remove_through(KEY, 2).unwrap();
    assert_eq!(wait(2, Duration::MAX), Found::Absent);
}

/// The bytes that one listing and one status check read.
fn cost(store: &Watched, records: &Records, expected: &[(u64, u64, &str)]) -> usize {
    store.controls().bytes_read = 0;
    assert_eq!(listed(records), expected);
    let status = records.status(KEY).unwrap().unwrap();
    assert_eq!(status.steps, expected.last().unwrap().1);
    store.controls().bytes_read
}

#[test]
fn listing_and_status_read_no_transcript() {
    const LITTLE: usize = 120_000;
    for authority in ResumeAuthority::ALL {
        let (store, records) = Watched::new();
        let mut first = begin(&records, authority);
        (0..1500).for_each(|_| first.commit("x".repeat(1000)).unwrap());
        first.complete().unwrap();
        let mut second = begin(&records, authority);
        second.replace(vec!["x".repeat(1_500_000)]).unwrap();
        (0..5).for_each(|_| second.commit("x".repeat(1000)).unwrap());

        let attempts = |ending| [(1, 1500, "completed"), (2, 5, ending)];
        assert!(cost(&store, &records, &attempts("running")) < LITTLE);
        store.controls().bytes_read = 0;
        assert!(matches!(
            records.latest::<String>(KEY),
            Ok(Found::Running(_))
        ));
        assert!(store.controls().bytes_read < LITTLE);
        store.revoke(format::NAME).unwrap();
        assert!(cost(&store, &records, &attempts("killed")) < LITTLE);
    }
}

#[test]
fn a_long_record_cut_or_edited_anywhere_is_listed_as_it_is_read() {
    let folder = Folder::new();
    for _ in 0..3 {
        let mut handle = fresh::<String, Worker>(&folder.records, KEY);
        (0..25).for_each(|_| handle.commit("x".repeat(700)).unwrap());
    }
    let text = fs::read_to_string(folder.file()).unwrap();
    let cuts = (20_000..text.len())
        .step_by(499)
        .map(|it| text[..it].to_owned());
    for variant in cuts.chain([text.replace('\n', "\r\n"), format!("\n{text}")]) {
        fs::write(folder.file(), variant).unwrap();
        let listing = folder.records.list().unwrap();
        let last = listing.attempts.last();
        assert_eq!(folder.records.status(KEY).unwrap().as_ref(), last);
        assert_eq!(
            Some(leftovers_of::<String, Worker>(&folder.records, KEY).last()),
            last
        );
        assert_eq!(listing.attempts.len() as u64, last.unwrap().attempt);
    }
}
