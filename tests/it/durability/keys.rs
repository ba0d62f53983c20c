//! Any text is a key.

use std::fs;

use super::*;

on_every_store!(any_text_is_a_key_a_step_and_a_reason);

fn any_text_is_a_key_a_step_and_a_reason(records: &Records) {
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
        "'); DROP TABLE lane_types.lane_records; --",
        "$1 \\x00 $$",
        &long,
        &long_a,
        &long_b,
    ];
    for key in keys {
        let mut handle = fresh::<String, Child>(records, key);
        handle.commit(key.into()).unwrap();
        handle.fail(key).unwrap();
    }

    for key in keys {
        let frame = ended::<String>(records.latest(key).unwrap());
        assert_eq!((&*frame.key, frame.attempt), (key, 1));
        assert_eq!(frame.transcript, [key]);
        assert_eq!(frame.ending, Ending::Failed { reason: key.into() });
    }
    assert_eq!(listed(records).len(), keys.len());
}

#[test]
fn awkward_keys_have_plain_files_inside_the_folder() {
    let dir = tempfile::tempdir().unwrap();
    let folder = dir.path().join("store");
    any_text_is_a_key_a_step_and_a_reason(&Records::new(FolderStore::create(&folder).unwrap()));
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    // Names like these stay apart on a file system that folds case or normalises text.
    for file in fs::read_dir(folder).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '.');
        assert!(name.len() < 80 && name.chars().all(is_plain), "{name}");
    }
}
