//! The stores keep their contract, and each handle asks of them only what it should.

use lane_types::ResumeAuthority::{Own, Parent, Redispatch};
use lane_types::durability::{
    BrokenRule, Error, FolderStore, FrameWrites, MemoryStore, Records, check_store,
};

use super::watched::Watched;
use super::*;

#[test]
fn both_stores_conform() {
    let memory = MemoryStore::default();
    check_store(|| memory.clone()).unwrap();
    let dir = tempfile::tempdir().unwrap();
    check_store(|| FolderStore::open(dir.path()).unwrap()).unwrap();
}

#[test]
fn the_conformance_test_names_the_rule_that_a_store_breaks() {
    for (skipped, rule) in [
        ("claim", "a second claim on a name is refused"),
        ("mark_running", "a marked attempt is running"),
        ("revoke", "a lost claim marks nothing"),
        ("fencing", "a lost claim changes nothing"),
        (
            "lost",
            "a write through a lost claim fails with `ClaimLost`",
        ),
        (
            "owned_release",
            "dropping a lost claim leaves the next one alone",
        ),
        ("delete", "a name has no record until `replace` creates one"),
        ("append", "any appended bytes can be read at once"),
        ("truncate", "`truncate` cuts at any byte"),
    ] {
        let store = Watched::default();
        store.controls().skipping.push(skipped);
        let broken = check_store(|| store.clone()).unwrap_err();
        assert!(
            matches!(broken, BrokenRule::Rule(it) if it == rule),
            "{broken}"
        );
    }
    for panicking in ["append", "drop"] {
        let store = Watched::default();
        store.controls().panicking.push(panicking);
        let broken = check_store(|| store.clone()).unwrap_err();
        assert!(broken.to_string().contains("from a `Drop`"), "{broken}");
    }
    let unshared = check_store(MemoryStore::default).unwrap_err();
    assert!(
        unshared.to_string().contains("a second claim"),
        "{unshared}"
    );
}

#[test]
fn only_a_resume_point_syncs_each_step() {
    for (authority, writes, per_step) in [
        (Own, FrameWrites::EachStep, &["append", "sync"][..]),
        (Own, FrameWrites::AtEnding, &["append", "sync"]),
        (Parent, FrameWrites::default(), &["append"]),
        (Redispatch, FrameWrites::default(), &["append"]),
        (Parent, FrameWrites::AtEnding, &[]),
        (Redispatch, FrameWrites::AtEnding, &[]),
    ] {
        let (store, records) = Watched::new();
        let records = records.with_frame_writes(writes);
        let mut handle = begin(&records, authority);
        store.controls().calls.clear();
        commit_all(&mut handle, [1, 2]);
        assert_eq!(
            store.controls().calls,
            per_step.repeat(2),
            "{authority} {writes:?}"
        );

        store.controls().calls.clear();
        drop(handle);
        assert!(store.controls().calls.ends_with(&["append", "sync"]));
        assert_eq!(latest::<u32>(&records).transcript, [1, 2]);
    }
}

#[test]
fn a_commit_writes_its_own_step_and_not_the_transcript() {
    let (store, records) = Watched::new();
    let mut handle = begin(&records, Own);
    // A commit may bring a mark with it.
    let mut cost = |count| {
        commit_all(&mut handle, vec![7; count]);
        store.controls().appended = 0;
        handle.commit(7).unwrap();
        store.controls().appended
    };
    assert!(cost(100).abs_diff(cost(800)) < 300);
}

#[test]
fn a_missing_folder_is_an_error_and_not_an_empty_store() {
    let Folder { dir, records } = Folder::new();
    let path = dir.path().to_owned();
    dir.close().unwrap();
    let errors = [
        FolderStore::open(&path).unwrap_err(),
        records.list().unwrap_err(),
        records.latest::<u32>(KEY).unwrap_err(),
    ];
    for error in errors {
        assert!(matches!(error, Error::Store { .. }));
        assert!(
            error.to_string().starts_with(path.to_str().unwrap()),
            "{error}"
        );
    }
}

#[cfg(unix)]
#[test]
fn files_and_new_folders_are_their_owners_alone() {
    use std::{fs, os::unix::fs::PermissionsExt, path::Path};

    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let dir = tempfile::tempdir().unwrap();
    let folder = dir.path().join("new/store");
    let records = Records::new(FolderStore::create(&folder).unwrap());
    drop(begin::<u32>(&records, Own));
    records.remove_through(KEY, 1).unwrap();
    let _running = begin::<u32>(&records, Own);

    assert_eq!([mode(&folder), mode(folder.parent().unwrap())], [0o700; 2]);
    let files = fs::read_dir(&folder).unwrap();
    let modes: Vec<_> = files.map(|file| mode(&file.unwrap().path())).collect();
    assert_eq!(modes, [0o600; 2]);
    assert_eq!(listed(&records), [(2, 0, "running")]);
}
