//! `engine route` as a user runs it: files as people save them, the tree, and exit statuses.

use std::io::{BufRead, BufReader, Seek, Write};
use std::process::{Output, Stdio};

use expect_test::expect;
use lane_types::routing::limits;
use serde_json::{Value, json};

use super::script::{CAST, event, events};

const SAMPLE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../lane-types/examples/engine/samples/routing/release.jsonl"
);

pub(super) fn route(arguments: &[&str], input: &[u8]) -> Output {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input).unwrap();
    stdin.rewind().unwrap();
    crate::engine()
        .arg("route")
        .args(arguments)
        .stdin(stdin)
        .output()
        .unwrap()
}

pub(super) fn json_lines(output: &Output) -> Vec<Value> {
    let lines = text(&output.stdout).lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn person(id: &str) -> String {
    event(&format!("host person.added person_id={id}")).to_string()
}

#[test]
fn the_sample_prints_as_the_tree_in_the_manual() {
    let output = route(&[SAMPLE], b"");
    assert_eq!(output.status.code(), Some(0));
    expect![[r"
        run_release  Lead  running  $0.02 + $0.33 in lanes
        ├─ lane_fix  Lead → Engineer  completed, delivery queued_to_lead  $0.20 + $0.10 in lanes
        │  └─ lane_bisect  Engineer → Bisector  completed, delivery delivered  $0.10
        ├─ lane_notes  Lead → Writer  waiting, delivery pending  ~$0.03
        └─ lane_links  Lead → Link checker  cancelled, delivery failed  $0.00
    "]]
    .assert_eq(text(&output.stdout));
    assert_eq!(
        text(&output.stderr),
        "line 14: the task was flattened: loop\n"
    );
    assert!(include_str!("../../../docs/routing.md").contains(text(&output.stdout)));
}

#[test]
fn each_frame_has_its_whole_shape() {
    let frames = json_lines(&route(&["--json", SAMPLE], b""));
    for frame in [
        json!({"frame": "ack", "line": 1, "outcome": "accepted", "duplicate": false}),
        json!({"frame": "ack", "line": 8, "outcome": "opened", "duplicate": false,
               "lane_id": "lane_fix", "run_id": "run_fix", "space_id": "spc_fix", "lead_run_id": "run_release"}),
        json!({"frame": "ack", "line": 14, "outcome": "flattened", "reason": "loop", "duplicate": false,
               "task_id": "lane_back", "lead_run_id": "run_fix"}),
        json!({"frame": "lane", "lane_id": "lane_fix", "state": "completed", "delivery": "queued_to_lead",
               "depth": 1, "cost_usd": 0.2, "lanes_cost_usd": 0.1}),
    ] {
        assert!(frames.contains(&frame), "{frame}");
    }
}

#[test]
fn a_bom_crlf_blank_lines_and_no_last_newline_change_nothing() {
    let clean = std::fs::read_to_string(SAMPLE).unwrap();
    let saved = format!(
        "\u{feff}{}",
        clean
            .trim_end()
            .replace("\n\n", "\n \t\n")
            .replace('\n', "\r\n")
    );
    let expected = route(&["--json", SAMPLE], b"");
    assert_eq!(route(&["--json", "-"], saved.as_bytes()), expected);
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_rest_still_run() {
    let (ada, bo) = (person("ada"), person("bo"));
    let input = [
        ada.as_bytes(),
        b"",
        b"{oops",
        b"caf\xe9",
        ada.as_bytes(),
        bo.as_bytes(),
    ]
    .join(&b'\n');

    let output = route(&["-"], &input);
    assert_eq!(
        (output.status.code(), text(&output.stdout)),
        (Some(1), "no lanes\n")
    );
    expect![[r#"
        line 3: error: not JSON: key must be a string at column 2
        line 4: error: not UTF-8 text: incomplete utf-8 byte sequence from index 3
        line 5: error: there is already a participant with the id "ada"
    "#]]
    .assert_eq(text(&output.stderr));

    let output = route(&["--json", "-"], &input);
    assert_eq!(output.status.code(), Some(1));
    expect![[r#"
        {"frame":"ack","line":1,"outcome":"accepted","duplicate":false}
        {"frame":"error","line":3,"message":"not JSON: key must be a string at column 2","code":"malformed"}
        {"frame":"error","line":4,"message":"not UTF-8 text: incomplete utf-8 byte sequence from index 3","code":"malformed"}
        {"frame":"error","line":5,"message":"there is already a participant with the id \"ada\"","code":"participant_exists","participant_id":"ada"}
        {"frame":"ack","line":6,"outcome":"accepted","duplicate":false}
    "#]].assert_eq(text(&output.stdout));
}

#[test]
fn a_line_past_the_limit_is_one_error() {
    let padded = |id, bytes: usize| " ".repeat(bytes - person(id).len()) + &person(id);
    let lines = [
        format!("\u{feff}{}", padded("a", limits::EVENT_BYTES)),
        padded("b", limits::EVENT_BYTES + 1),
        padded("c", limits::ENDING_BYTES * 2),
        person("d"),
    ];
    let frames = json_lines(&route(&["--json", "-"], lines.join("\r\n").as_bytes()));
    let kinds: Vec<_> = frames.iter().map(|frame| &frame["frame"]).collect();
    assert_eq!(kinds, ["ack", "error", "error", "ack"]);
    assert_eq!(
        frames[1]["message"],
        "the event is too long: the limit is 1048576 bytes"
    );
}

#[test]
fn other_peoples_text_cannot_steer_the_terminal() {
    let script = format!(
        r#"{CAST}
        lead task on=run_0 task_id="a\u001b[2J" to=eng label="x\ny\u202e"
        lead usage on="\u001b[2J" scope=run
        lead usage on=run_0 scope="\u001b[2J""#
    );
    let input: Vec<_> = events(&script).map(|event| event.to_string()).collect();
    let output = route(&["-"], input.join("\n").as_bytes());
    for printed in [text(&output.stdout), text(&output.stderr)] {
        assert_eq!(printed.lines().count(), 2, "{printed}");
        assert!(
            printed.contains("[2J") && !printed.contains(['\u{1b}', '\u{202e}']),
            "{printed}"
        );
    }
}

#[test]
fn a_missing_file_is_named_and_a_wrong_call_is_status_2() {
    let output = route(&["no-such.jsonl"], b"");
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("cannot read no-such.jsonl"));
    assert_eq!(route(&[], b"").status.code(), Some(2));
}

#[test]
fn it_answers_each_line_as_it_comes_and_ends_quietly_on_a_closed_pipe() {
    let mut command = crate::engine();
    command.args(["route", "--json", "-"]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    let mut stdin = engine.stdin.take().unwrap();
    writeln!(stdin, "{}", person("ada")).unwrap();
    let answer = BufReader::new(engine.stdout.take().unwrap()).lines().next();
    assert!(answer.unwrap().unwrap().contains("accepted"));

    writeln!(stdin, "{}", person("bo")).unwrap();
    drop(stdin);
    let output = engine.wait_with_output().unwrap();
    assert_eq!(text(&output.stderr), "");
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
}
