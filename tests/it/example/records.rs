//! `records`.

use std::{fs, path::PathBuf};

use lane_tests::durability::turn::lanes::Lane;
use lane_types::durability::{FolderStore, Records};

use super::{Store, ran};

fn file_of(store: &Store, key: &str) -> PathBuf {
    let files = fs::read_dir(store.0.path()).unwrap();
    let mut paths = files.map(|file| file.unwrap().path());
    let is_it = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with(key) && path.extension().is_some_and(|it| it == "jsonl")
    };
    paths.find(is_it).unwrap()
}

#[test]
fn the_table_tells_the_running_from_the_dead_and_keeps_keys_as_text() {
    let store = Store::new();
    store.engine("run fleet_worker --key a\u{1b}[2J\nb --end abort");
    let records = Records::new(FolderStore::open(store.0.path()).unwrap());
    let _live = records.open::<u32, Lane>("chat").unwrap();

    expect_test::expect![[r"
        lane             attempt   steps  ending     key
        fleet_worker           1       3  killed     a\u{1b}[2J\nb
        lane                   1       0  running    chat
    "]]
    .assert_eq(&store.engine("records").out);
    assert_eq!(store.attempts(), ["1 3 killed", "1 0 running"]);

    let second = store.engine("run lead --key chat");
    assert!(
        second.status == Some(1) && second.err.contains("live writer"),
        "{second:?}"
    );
}

#[test]
fn a_torn_line_is_a_note_and_damage_is_an_error_beside_the_other_records() {
    let store = Store::new();
    store.engine("run lead --key cut");
    store.engine("run lead --key bad");
    let (cut, bad) = (file_of(&store, "cut"), file_of(&store, "bad"));
    let text = fs::read_to_string(&cut).unwrap();
    fs::write(&cut, &text[..text.len() - 9]).unwrap();
    let listed = store.engine("records");
    assert!(
        listed.status == Some(0) && listed.err.contains("torn last line"),
        "{listed:?}"
    );

    expect_test::expect![[r"
        lane             attempt   steps  ending     dropped lines  key
        lead                   1       3  completed              0  bad
        lead                   1       3  killed                 1  cut
    "]]
    .assert_eq(&listed.out);
    assert_eq!(store.json()[1]["dropped_lines"], 1);

    let damaged = fs::read_to_string(&bad)
        .unwrap()
        .replace("ran read", "ran reed");
    fs::write(&bad, &damaged).unwrap();
    for words in ["records", "run lead --key bad"] {
        let run = store.engine(words);
        assert_eq!(run.status, Some(1));
        assert!(
            run.err.contains(&format!("{}:3: ", bad.display())),
            "{run:?}"
        );
    }
    assert_eq!(store.attempts(), ["1 3 killed"]);
    assert_eq!(fs::read_to_string(&bad).unwrap(), damaged);

    assert_eq!(
        store.engine("records --salvage bad --to cut.txt").status,
        Some(0)
    );
    let parts = [bad, store.0.path().join("cut.txt")].map(|file| fs::read_to_string(file).unwrap());
    assert_eq!(parts.concat(), damaged);
    assert_eq!(store.attempts(), ["1 0 killed", "1 3 killed"]);
    let again = store.engine("records --salvage bad --to more.txt");
    assert_eq!(again.err, "error: key \"bad\" has no damaged record\n");
}

#[test]
fn revoking_frees_a_key_that_another_process_holds() {
    let store = Store::new();
    let records = Records::new(FolderStore::open(store.0.path()).unwrap());
    let _hanging = records.open::<u32, Lane>("chat").unwrap();
    assert_eq!(store.engine("records --revoke cat").status, Some(1));
    assert_eq!(store.engine("records --revoke chat").status, Some(0));
    assert_eq!(store.attempts(), ["1 0 killed"]);
    assert_eq!(store.engine("records --delete chat").status, Some(0));
}

#[test]
fn a_mistyped_folder_is_an_error_and_is_not_created() {
    let dir = tempfile::tempdir().unwrap();
    let typo = dir.path().join("stroe");
    let run = ran(crate::engine().args(["records", "--store"]).arg(&typo));
    assert!(
        run.status == Some(1) && run.err.contains("stroe"),
        "{run:?}"
    );
    assert!(!typo.exists());
}

#[test]
fn deleting_a_key_leaves_the_others_and_a_mistyped_one_is_an_error() {
    let store = Store::new();
    store.engine("run lead --key old");
    store.engine("run lead --key new --steps 5");
    assert_eq!(store.engine("records --delete old").status, Some(0));
    assert_eq!(store.attempts(), ["1 5 completed"]);
    assert_eq!(fs::read_dir(store.0.path()).unwrap().count(), 1);

    let again = store.engine("records --delete old");
    assert_eq!(
        (again.status, &*again.err),
        (Some(1), "error: key \"old\" has no record\n")
    );
}

/// Only root can set this up, so for any other user it ends early.
#[cfg(target_os = "linux")]
#[test]
fn a_live_writer_that_hidepid_hides_keeps_its_key() {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    let store = Store::new();
    let records = Records::new(FolderStore::open(store.0.path()).unwrap());
    let mut live = records
        .open::<u32, Lane>("chat")
        .unwrap()
        .start_fresh()
        .unwrap();
    let record = file_of(&store, "chat");
    for path in [store.0.path(), &record, &record.with_extension("lock")] {
        fs::set_permissions(path, fs::Permissions::from_mode(0o777)).unwrap();
    }
    // The mount is in a namespace of the command's own.
    let as_another_user = |words: &str| {
        let script = r#"mount -t proc -o hidepid=2 proc /proc &&
            exec setpriv --reuid=65534 --regid=65534 --clear-groups "$@""#;
        let engine = store.command(words);
        let mut command = Command::new("sh");
        command.args([
            "-c",
            r#"exec unshare --mount sh -c "$@""#,
            "sh",
            script,
            "sh",
        ]);
        ran(command.arg(engine.get_program()).args(engine.get_args()))
    };
    let can_run = as_another_user("records --help");
    if can_run.status != Some(0) {
        return eprintln!("not tested: {}", can_run.err);
    }

    let listed = as_another_user("records");
    assert!(listed.out.contains("running"), "{listed:?}");
    let deleted = as_another_user("records --delete chat");
    assert!(deleted.err.contains("live writer"), "{deleted:?}");
    live.commit(1).unwrap();
}
