//! A failed write reaches someone, and leaves the record sound.

use std::{fs, io, panic};

use lane_types::ResumeAuthority::{self, Own};
use lane_types::durability::{Ending, Error, FrameWrites};

use super::watched::Watched;
use super::*;

fn is_full(error: &Error) -> bool {
    matches!(error, Error::Store { cause, .. } if cause.kind() == io::ErrorKind::StorageFull)
}

#[test]
fn a_failed_commit_hands_the_step_back_and_can_be_tried_again() {
    for failing in [
        &["append"][..],
        &["sync"],
        &["append", "truncate"],
        &["sync", "truncate"],
    ] {
        let (store, records) = Watched::new();
        let mut point = begin(&records, Own);
        commit_all(&mut point, [1]);

        store.controls().failing = failing.into();
        let unwritten = point.commit(2).unwrap_err();
        assert!(is_full(&unwritten.error), "{unwritten}");
        assert_eq!(*point.replace(vec![0]).unwrap_err().value, [0]);
        assert_eq!((point.steps(), point.transcript()), (1, &[1][..]));

        store.controls().failing.clear();
        commit_all(&mut point, [*unwritten.value, 3]);
        drop(point);
        let frame = latest::<u32>(&records);
        assert_eq!(
            (frame.transcript, frame.torn),
            (vec![1, 2, 3], None),
            "{failing:?}"
        );
    }
}

#[test]
fn nothing_is_written_after_half_a_line_that_cannot_be_cut() {
    let (store, records) = Watched::new();
    let mut point = begin(&records, Own);
    commit_all(&mut point, [1]);
    store.controls().failing = vec!["append", "truncate"];
    point.commit(2).unwrap_err();
    store.controls().failing = vec!["truncate"];
    point.commit(3).unwrap_err();
    assert!(is_full(&point.complete().unwrap_err()));

    let frame = latest::<u32>(&records);
    assert_eq!((frame.transcript, frame.ending), (vec![1], Ending::Killed));
    assert!(frame.torn.is_some());
}

#[test]
fn a_failure_in_drop_reaches_the_reader_with_the_whole_frame() {
    for writes in [FrameWrites::EachStep, FrameWrites::AtEnding] {
        let (store, records) = Watched::new();
        let records = records.with_frame_writes(writes);
        let (mut writer, reader) = read::<_, Worker>(&records);
        commit_all(&mut writer, [1, 2]);
        store.controls().failing = vec!["append"];
        drop(writer);

        let unwritten = reader.wait().unwrap_err();
        assert!(is_full(&unwritten.error));
        assert_eq!(unwritten.value.ending, Ending::Dropped);
        store.controls().failing.clear();
        let seeded = leftovers_of::<_, Worker>(&records, KEY).seeded(&unwritten.value);
        drop(seeded.unwrap().carry_on().unwrap());
        assert_eq!(latest::<u32>(&records).transcript, [1, 2]);
    }
}

#[test]
fn a_failed_opening_begins_no_attempt_and_frees_the_key() {
    for (earlier, failing) in [
        (0, "mark_running"),
        (0, "replace"),
        (0, "sync"),
        (1, "mark_running"),
        (1, "append"),
        (1, "sync"),
    ] {
        let (store, records) = Watched::new();
        (0..earlier).for_each(|_| drop(begin::<u32>(&records, Own)));
        store.controls().failing = vec![failing];
        let opened = records.open::<u32, Lane>(KEY).and_then(Opened::start_fresh);
        assert!(is_full(&opened.unwrap_err()));
        assert_eq!(listed(&records), vec![(1, 0, "dropped"); earlier]);
        store.controls().failing.clear();
        assert_eq!(begin::<u32>(&records, Own).attempt(), earlier as u64 + 1);
    }
}

#[test]
fn a_failed_compaction_fails_no_commit_and_is_tried_again_later() {
    for failing in ["replace", "sync"] {
        let (store, records) = Watched::new();
        let mut handle = fresh::<String, Worker>(&records, KEY);
        store.controls().failing = vec![failing];
        for size in 100_000..100_009 {
            handle.replace(vec!["x".repeat(size)]).unwrap();
        }
        assert!(store.controls().calls.ends_with(&["append"]));
        assert_eq!(store.count("replace"), 2);

        store.controls().failing.clear();
        (0..5).for_each(|_| handle.replace(vec!["y".repeat(100_000)]).unwrap());
        handle.complete().unwrap();
        assert!(store.len() < 800_000);
        assert_eq!(latest::<String>(&records).transcript, ["y".repeat(100_000)]);
    }
}

#[test]
fn an_ending_that_fails_with_nobody_to_tell_is_reported_by_the_next_flush() {
    let (store, records) = Watched::new();
    let handle = begin::<u32>(&records, Own);
    store.controls().failing = vec!["append"];
    drop(handle);
    assert!(is_full(&records.flush().unwrap_err()));
    records.flush().unwrap();
}

#[test]
fn drop_does_not_panic_even_if_the_store_does_during_a_panic() {
    let (store, records) = Watched::new();
    let (writer, reader) = read::<u32, Child>(&records);
    store.controls().panicking = vec!["append", "drop"];
    let unwound = panic::catch_unwind(panic::AssertUnwindSafe(move || {
        let _writer = writer;
        panic!("a bug");
    }));
    assert!(unwound.is_err());
    let unwritten = reader.wait().unwrap_err();
    assert_eq!(unwritten.value.ending, Ending::Panicked);
    assert!(unwritten.to_string().ends_with("the store panicked"));
}

#[cfg(unix)]
#[test]
fn a_commit_to_a_folder_that_is_gone_fails_and_spares_its_successor() {
    for authority in ResumeAuthority::ALL {
        let folder = Folder::new();
        let mut orphan = begin(&folder.records, authority);
        fs::remove_dir_all(folder.dir.path()).unwrap();
        let error = orphan.commit(1).unwrap_err().error;
        assert!(matches!(error, Error::ClaimLost { .. }), "{error}");

        fs::create_dir(folder.dir.path()).unwrap();
        let mut successor = begin(&folder.records, authority);
        commit_all(&mut successor, [7]);
        orphan.commit(1).unwrap_err();
        orphan.complete().unwrap_err();
        assert_eq!(listed(&folder.records), [(1, 1, "running")]);
    }
}
