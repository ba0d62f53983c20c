//! Tests of the report part.

#![allow(clippy::needless_raw_string_hashes, reason = "expect-test writes them")]

mod agent;
mod builders;
mod check;
mod code_hosts;
mod commands;
mod declared;
mod diff;
mod html;
mod issue_links;
mod json;
mod less_proven;
mod markdown;
mod older_files;
mod plugin_rows;
mod text;
mod users_text;
mod wired;

use lane_tests::report::with_plugin_lane;
use lane_types::{
    Matrix,
    report::{Report, Snapshot},
};
use pulldown_cmark::{Event, Options, Parser, Tag};

const ISSUE_URL: &str = "https://example.com/issues/{issue}";

/// A report with all that can be added to one: issue links, and a plugin lane with these texts.
fn furnished(matrix: &Matrix, plugin: &str, reason: &str) -> Report {
    let report = with_plugin_lane(matrix, plugin, reason);
    report.with_issue_url(ISSUE_URL).unwrap()
}

/// A report with every kind of lane and cell.
fn everything() -> Report {
    furnished(&declared::before::MATRIX, "acme", "not allowed")
}

/// A report after an edit to its JSON.
fn edited(report: &Report, edit: impl FnOnce(&mut serde_json::Value)) -> Report {
    let mut json = serde_json::from_str(&report.json()).unwrap();
    edit(&mut json);
    Snapshot::from_json(&json.to_string()).unwrap().into()
}

/// Markdown as a code host parses it.
fn parse(markdown: &str) -> Parser<'_> {
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_MATH
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_GFM;
    Parser::new_ext(markdown, extensions)
}

/// Where the links in some Markdown lead.
fn markdown_links(markdown: &str) -> Vec<String> {
    let links = parse(markdown).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    });
    links.collect()
}

/// Each value of one attribute on a page.
fn attributes<'a>(page: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!(" {name}=\"");
    let rests = page.split(&start).skip(1);
    rests.map(|rest| &rest[..rest.find('"').unwrap()]).collect()
}
