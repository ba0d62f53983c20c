//! A failed write reaches someone, and leaves the record sound.

use std::collections::BTreeMap;
use std::{fs, io, panic};

use lane_types::ResumeAuthority::{self, Own};
use lane_types::durability::{Ending, Error, FrameWrites};

use super::watched::Watched;
use super::{Folder, KEY, LANE, begin, commit_all, in_memory, latest, listed};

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
        let (mut writer, reader) = records.redispatch(KEY, LANE).unwrap();
        commit_all(&mut writer, [1, 2]);
        store.controls().failing = vec!["append"];
        drop(writer);

        let unwritten = reader.wait().unwrap_err();
        assert!(is_full(&unwritten.error));
        assert_eq!(unwritten.value.ending, Ending::Dropped);
        store.controls().failing.clear();
        drop(records.redispatch_from(&unwritten.value).unwrap());
        assert_eq!(latest::<u32>(&records).transcript, [1, 2]);
    }
}

#[test]
fn a_failed_opening_begins_no_attempt_and_frees_the_key() {
    let (store, records) = Watched::new();
    for (attempts, failing) in ["replace", "append", "mark_running"]
        .into_iter()
        .enumerate()
    {
        store.controls().failing = vec![failing];
        assert!(is_full(&records.parent::<u32>(KEY, LANE).unwrap_err()));
        assert_eq!(listed(&records).len(), attempts);
        store.controls().failing.clear();
        drop(records.parent::<u32>(KEY, LANE).unwrap());
    }
}

#[test]
fn drop_does_not_panic_even_if_the_store_does_during_a_panic() {
    let (store, records) = Watched::new();
    let (writer, reader) = records.parent::<u32>(KEY, LANE).unwrap();
    store.controls().panicking = vec!["append"];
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
        let error = orphan.commit(1).unwrap_err().to_string();
        assert!(
            error.starts_with(folder.file().to_str().unwrap()),
            "{error}"
        );

        fs::create_dir(folder.dir.path()).unwrap();
        let mut successor = begin(&folder.records, authority);
        commit_all(&mut successor, [7]);
        orphan.commit(1).unwrap_err();
        orphan.complete().unwrap_err();
        assert_eq!(listed(&folder.records), [(1, 1, "running")]);
    }
}

#[test]
fn a_step_that_json_cannot_return_is_refused_before_it_spoils_the_record() {
    let records = in_memory();
    let mut point = begin::<f64>(&records, Own);
    point.commit(0.5).unwrap();
    assert!(matches!(
        point.commit(f64::NAN).unwrap_err().error,
        Error::Unstorable { .. }
    ));
    point.replace(vec![f64::INFINITY]).unwrap_err();
    drop(point);
    assert_eq!(latest::<f64>(&records).transcript, [0.5]);

    let too_deep = (0..200).fold(serde_json::json!(1), |inner, _| serde_json::json!([inner]));
    begin(&records, Own).commit(too_deep).unwrap_err();
    let tuple_keys = BTreeMap::from([((1, 2), 3)]);
    begin(&records, Own).commit(tuple_keys).unwrap_err();
}
