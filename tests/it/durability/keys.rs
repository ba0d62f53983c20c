//! Any text is a key, and a key has one owner.

use std::fs;

use lane_types::ResumeAuthority::Own;
use lane_types::durability::{Error, FolderStore, Records};

use super::{KEY, LANE, begin, commit_all, ended, in_memory, leftovers, listed};

#[test]
fn awkward_keys_are_stored_apart_and_inside_the_folder() {
    let long = "k".repeat(1000);
    let (long_a, long_b) = (format!("{long}a"), format!("{long}b"));
    let keys = [
        "a/b",
        "a_b",
        "a\\b",
        "a:b",
        "..",
        ".",
        "../out",
        "",
        " ",
        "Job",
        "job",
        "JOB",
        "con",
        "é",
        "e\u{301}",
        "日本語",
        "a\nb",
        "a\0b",
        &long,
        &long_a,
        &long_b,
    ];
    let dir = tempfile::tempdir().unwrap();
    let folder = dir.path().join("store");
    let records = Records::new(FolderStore::create(&folder).unwrap());
    for (index, key) in (0..).zip(keys) {
        commit_all(&mut records.parent(key, LANE).unwrap().0, [index]);
    }

    for (index, key) in (0..).zip(keys) {
        let frame = ended::<u32>(records.latest(key).unwrap());
        assert_eq!(
            (&*frame.key, frame.attempt, frame.transcript),
            (key, 1, vec![index])
        );
    }
    assert_eq!(listed(&records).len(), keys.len());
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    // Names like these stay apart on a file system that folds case or normalises text.
    for file in fs::read_dir(folder).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '.');
        assert!(name.len() < 80 && name.chars().all(is_plain), "{name}");
    }
}

#[test]
fn a_child_cannot_open_its_leads_idle_key() {
    let records = in_memory();
    commit_all(&mut begin(&records, Own), [1]);
    for refused in [
        records.parent::<u32>(KEY, "child").unwrap_err(),
        records.own::<u32>(KEY, "child").unwrap_err(),
        records.parent::<u32>(KEY, LANE).unwrap_err(),
        records.redispatch::<u32>(KEY, LANE).unwrap_err(),
    ] {
        assert!(matches!(&refused, Error::NotOwner { lane, authority: Own, .. } if lane == LANE));
    }
    let point = leftovers::<u32>(&records).carry_on().unwrap();
    assert_eq!((point.attempt(), point.transcript()), (2, &[1][..]));
}

#[test]
fn a_plugin_lane_keeps_its_key_when_its_id_changes_case() {
    let records = in_memory();
    drop(records.parent::<u32>(KEY, "Acme.Review").unwrap());
    let (writer, _reader) = records.parent::<u32>(KEY, "acme.review").unwrap();
    assert_eq!(writer.attempt(), 2);
}
