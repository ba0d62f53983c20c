//! What holds of every command's output.

use std::fs;

use serde_json::{Value, json};

use super::{Store, ran};

/// Clears the screen on a terminal that honours C1 controls, which JSON itself does not escape.
const CLEAR: &str = "\u{9b}2J";

/// Marks that reorder the text around them.
const REORDERING: [char; 5] = ['\u{61c}', '\u{200e}', '\u{200f}', '\u{202e}', '\u{2067}'];

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let store = Store::new();
    let engine = |words: &str| {
        let mut command = crate::engine();
        command.args(words.split_whitespace());
        command
    };
    for mut command in [
        store.command("run lead"),
        store.command("records"),
        engine("doctor absent.toml"),
        engine("matrix"),
        engine(""),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = ran(command.stdout(writer));
        // It is 0 if a process that another test is spawning held the pipe open for a moment.
        assert!(
            matches!(run.status, Some(0 | 1)) && run.err.is_empty(),
            "{run:?}"
        );
    }
    assert_eq!(store.attempts(), ["1 3 completed"]);
}

#[test]
fn json_keeps_a_control_character_without_printing_it() {
    let store = Store::new();
    store.engine(&format!("run lead --key {CLEAR}"));
    let records = store.engine("records --json").out;
    assert!(!records.contains(CLEAR), "{records:?}");
    assert_eq!(store.json()[0]["key"], CLEAR);

    let events = store.0.path().join("events.txt");
    let actor = json!({"kind": "person", "id": CLEAR});
    let pause = json!({"type": "run.pause", "actor": actor});
    fs::write(&events, pause.to_string()).unwrap();
    let frame = ran(crate::engine().args(["route", "--json"]).arg(events)).out;
    assert!(!frame.contains(CLEAR), "{frame:?}");
    let frame: Value = serde_json::from_str(&frame).unwrap();
    assert_eq!(frame["actor"], actor);
}

#[test]
fn an_error_prints_no_control_character_of_a_file_name() {
    for command in ["route", "diff"] {
        let run = ran(crate::engine().args([command, "old\u{1b}[2J"]));
        assert!(run.err.contains(r"old\u001b[2J: "), "{run:?}");
    }
}

#[test]
fn no_command_prints_a_mark_that_reorders_text() {
    let (store, name) = (Store::new(), String::from_iter(REORDERING));
    let mut runs = vec![
        store.engine(&format!("run lead --key {name}")),
        store.engine("records"),
        store.engine("records --json"),
    ];
    for command in ["route", "diff", "doctor"] {
        runs.push(ran(crate::engine().args([command, &name])));
    }
    let events = store.0.path().join("events.txt");
    let pause = json!({"type": "run.pause", "actor": {"kind": "person", "id": name}});
    fs::write(&events, pause.to_string()).unwrap();
    for words in [&["route"][..], &["route", "--json"]] {
        runs.push(ran(crate::engine().args(words).arg(&events)));
    }
    for run in runs {
        assert!(
            !run.out.contains(REORDERING) && !run.err.contains(REORDERING),
            "{run:?}"
        );
    }
    assert_eq!(store.json()[0]["key"], name);
}
