//! A handle holds two file descriptors, and running out of them spoils nothing.

#![cfg(unix)]

use std::{fs::File, iter, process::Command};

use super::*;

/// Takes all but `spare` of the descriptors that the process may have.
fn hog(spare: usize) -> Vec<File> {
    let mut files: Vec<_> = iter::from_fn(|| File::open("/dev/null").ok()).collect();
    files.truncate(files.len() - spare);
    files
}

#[test]
#[ignore = "the test beside it runs it as a child process"]
fn starved() {
    let Some(records) = child::records() else {
        return;
    };
    let free = hog(0).len();
    let mut handle = fresh::<String, Lane>(&records, "counted");
    handle.replace(vec!["x".repeat(600_000)]).unwrap();
    handle.replace(Vec::new()).unwrap();
    assert_eq!(free - hog(0).len(), 2);
    drop(handle);
    assert!(records.delete("counted").unwrap());

    for earlier in [0, 1] {
        for spare in 0.. {
            let hogged = hog(spare);
            let opened = records.open::<u32, Lane>(KEY).and_then(Opened::start_fresh);
            drop(hogged);
            if opened.is_ok() {
                assert_eq!(spare, 3, "the third is for syncing the folder");
                break;
            }
            assert_eq!(listed(&records), vec![(1, 0, "dropped"); earlier]);
        }
    }
}

#[test]
fn a_handle_holds_two_and_an_open_that_lacks_them_leaves_no_attempt() {
    let folder = Folder::new();
    let starved = child::running("descriptors::starved", &folder);
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"ulimit -n 40; exec "$@""#, "sh"]);
    limited.arg(starved.get_program()).args(starved.get_args());
    limited.envs(
        starved
            .get_envs()
            .map(|(name, value)| (name, value.unwrap())),
    );
    let output = limited.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(
        listed(&folder.records),
        [(1, 0, "dropped"), (2, 0, "dropped")]
    );
}
