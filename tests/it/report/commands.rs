//! The example engine's `matrix` and `diff` commands.

use std::fs;

use serde_json::{Value, json};

const SAMPLES: &str = "../lane-types/examples/engine/samples/plugins";

/// The exit status, standard output and standard error.
fn run(args: &[&str]) -> (i32, String, String) {
    let output = crate::engine().args(args).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

fn matrix(args: &[&str]) -> String {
    let (status, stdout, stderr) = run(&[&["matrix"], args].concat());
    assert_eq!((status, stderr.as_str()), (0, ""));
    stdout
}

fn diff(old: &str, flags: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.json");
    fs::write(&file, old).unwrap();
    run(&[&["diff", file.to_str().unwrap()], flags].concat())
}

#[test]
fn the_text_is_one_grid_in_80_columns_without_colour() {
    let text = matrix(&[]);
    assert!(text.lines().all(|line| line.chars().count() <= 80) && !text.contains('\u{1b}'));
    let row = "\nsub_session     parent      B  B  C  -  B  -  -  -  X  -  -  C  B  C  C\n";
    assert!(text.contains(row), "{text}");
}

#[test]
fn each_format_is_the_same_from_run_to_run() {
    for (format, start) in [
        ("text", "turn: 7 lanes × 15 capabilities"),
        ("markdown", "# Lane matrix: turn"),
        ("json", "{\n  \"version\": 3,"),
        ("html", "<!DOCTYPE html>"),
    ] {
        let document = matrix(&["--format", format]);
        assert!(document.starts_with(start), "{document}");
        assert_eq!(document, matrix(&["--format", format]));
    }
    assert_eq!(run(&["matrix", "--format", "pdf"]).0, 2);
}

#[test]
fn issues_become_links_only_through_a_web_url() {
    let markdown = matrix(&["--format", "markdown", "--issue-url", super::ISSUE_URL]);
    assert!(markdown.contains("](https://example.com/issues/"));
    let (status, _, error) = run(&["matrix", "--issue-url", "javascript:{issue}"]);
    assert_eq!(status, 1);
    assert!(error.contains("is no issue URL pattern"), "{error}");
}

#[test]
fn plugin_lanes_become_rows_unless_a_file_is_broken() {
    let [acme, policy, broken] =
        ["acme", "operator", "broken"].map(|it| format!("{SAMPLES}/{it}.toml"));
    let json = matrix(&["--format", "json", "--plugin", &acme, "--policy", &policy]);
    let lane = &serde_json::from_str::<Value>(&json).unwrap()["lanes"][7];
    assert_eq!(lane["name"], "acme.review");
    assert_eq!(lane["cells"]["bus"]["posture"], "granted");

    let (status, table, error) = run(&["matrix", "--plugin", &broken]);
    assert_eq!((status, table.as_str()), (1, ""));
    assert!(error.contains("broken.toml"), "{error}");
}

#[test]
fn diff_exits_1_only_if_the_table_differs() {
    let current = matrix(&["--format", "json"]);
    assert_eq!(diff(&current, &[]).0, 0);

    let mut old: Value = serde_json::from_str(&current).unwrap();
    old["lanes"][0]["cells"]["bus"] = json!({"posture": "bound"});
    for (flags, heading) in [
        (&[][..], "Lost capabilities:\n  "),
        (&["--markdown"], "# Lost capabilities\n\n- "),
    ] {
        let (status, changes, _) = diff(&old.to_string(), flags);
        assert_eq!(status, 1);
        let loss = format!("{heading}lead × bus: bound → declined");
        assert!(changes.contains(&loss), "{changes}");
    }
}

#[test]
fn diff_names_a_file_that_it_cannot_use() {
    for (status, changes, error) in [diff("[", &[]), run(&["diff", "no/such/old.json"])] {
        assert_eq!((status, changes.as_str()), (1, ""));
        assert!(
            error.starts_with("error: ") && error.contains("old.json: "),
            "{error}"
        );
    }
}
