//! The document for a code host.

use expect_test::expect_file;
use lane_tests::report::generated;
use lane_types::report::{Report, Snapshot};
use pulldown_cmark::{Event, Tag};

use super::{declared, everything, markdown_links, parse};

#[test]
fn shows_the_grid_the_deferred_work_and_every_reason() {
    expect_file!["samples/everything.md"].assert_eq(&everything().markdown());
}

#[test]
fn a_capability_that_is_only_inherited_is_held_by_no_lane() {
    let markdown = Report::new(&declared::before::MATRIX).markdown();
    let unheld = "no lane holds\n\n[bus](#capability-bus), [halt](#capability-halt)\n";
    assert!(markdown.contains(unheld), "{markdown}");

    let markdown = Report::new(&declared::after::MATRIX).markdown();
    assert!(markdown.contains("Every capability is held by a lane."));
}

#[test]
fn a_wide_grid_becomes_even_tables_of_at_most_twelve_columns() {
    let markdown = Report::new(&generated(2, 25)).markdown();
    let widths = parse(&markdown).filter_map(|event| match event {
        Event::Start(Tag::Table(columns)) => Some(columns.len() - 2),
        _ => None,
    });
    assert_eq!(widths.collect::<Vec<_>>(), [9, 8, 8]);
}

#[test]
fn names_that_a_code_host_gives_one_anchor_link_apart() {
    let lanes = ["a.b", "AB", "ab-1"].map(|name| {
        serde_json::json!({"name": name, "resume": "own", "cells": {"ab": {"posture": "bound"}}})
    });
    let json = serde_json::json!({"version": 1, "capabilities": [{"name": "ab"}], "lanes": lanes});
    let report = Report::from(Snapshot::from_json(&json.to_string()).unwrap());
    assert_eq!(
        markdown_links(&report.markdown())[..4],
        ["#capability-ab", "#lane-ab", "#lane-ab-1", "#lane-ab-1-1"]
    );
}
