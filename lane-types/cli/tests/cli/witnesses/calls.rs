//! When there is nothing to find out, the command says why.

use super::engine::Engine;
use crate::workspace::{Run, Workspace};

#[track_caller]
fn assert_refused(run: &Run, words: &str) {
    assert_eq!((run.status, &*run.stdout), (1, ""), "{}", run.stderr);
    assert!(run.stderr.contains(words), "{}", run.stderr);
}

#[test]
fn a_suite_that_cannot_be_used_is_refused_before_any_rerun() {
    let suite = r#"#[test] fn broken() { engine::lead(); panic!("its \x1b[2J reason"); }"#;
    let engine = Engine::new("refused", suite);
    let run = engine.run("");
    assert_refused(
        &run,
        "error: the suite fails before any change: `broken` in suite fails",
    );
    assert_refused(&run, "its \\u{1b}[2J reason");
    assert_eq!(
        engine
            .run("-- -- --skip broken")
            .stdout
            .matches("never held\n")
            .count(),
        5
    );

    assert_refused(
        &engine.run("--lane Lead"),
        "those that do are: fleet_worker, lead",
    );
    assert_refused(&engine.run("-- --no-run"), "has no test program");

    engine.0.write("tests/mistaken.rs", "fn f() -> u8 { true }");
    let run = engine.run("");
    assert_refused(&run, "mismatched types");
    assert_refused(&run, "error: `cargo test` could not build the tests");
}

#[test]
fn a_workspace_with_no_matrix_is_told_so() {
    let engine = Engine::new("plain", "#[test] fn passes() {}");
    engine
        .0
        .write("src/lib.rs", "//! ```\n//! panic!();\n//! ```");
    engine.0.write("src/main.rs", "fn main() {}");
    assert_refused(&engine.run(""), "error: these tests have no matrix");

    let no_workspace = Workspace::new(&[]).run(&["witnesses"]);
    assert_refused(&no_workspace, "error: cargo cannot read the workspace: ");
}

#[test]
fn a_bad_baseline_is_refused_before_anything_is_built() {
    let workspace = Workspace::new(&[]);
    let with_baseline = || workspace.run(&["witnesses", "--baseline", "old.json"]);
    assert_refused(&with_baseline(), "cannot read the baseline `old.json`");
    for (text, words) in [
        ("", "`old.json` is not a baseline: EOF"),
        (r#"{"version": 1, "lanes": []}"#, "missing field `cells`"),
        (r#"{"version": 2, "cells": 0}"#, "has version 2"),
        (
            r#"{"version": 1, "cells": [{"result": "fine"}]}"#,
            "unknown variant `fine`",
        ),
    ] {
        workspace.write("old.json", text);
        assert_refused(&with_baseline(), words);
    }
}
