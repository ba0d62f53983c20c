//! Any text is a key.

use std::fs;

use super::*;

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
        commit_all(&mut fresh::<_, Child>(&records, key), [index]);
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
