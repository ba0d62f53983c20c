//! Tests of the plugins part.

#![allow(clippy::needless_raw_string_hashes, reason = "expect-test writes them")]

mod command;
mod embedded;
mod grants;
mod limits;
mod load_errors;
mod near_misses;
mod neighbours;
mod policy;
mod properties;
mod report;
mod restrictions;
mod running;
mod shared_and_neutral;
mod spellings;

use lane_tests::plugins::turn::MATRIX;
use lane_types::plugins::{Diagnostic, Grant, Manifest, Plugins, Policy, Problem, Report, Source};

const REVIEW: &str = r#"
[lanes.custom."acme.review"]
resume = "parent"
capabilities = ["bus", "steering", "hooks", "hook_approvals"]
declined = ["gate"]
blocking = false
"#;

const ALLOW_ALL: &str = r#"
[plugins.acme]
allow = ["gate", "steering", "approval_log", "hooks", "hook_approvals", "bus"]
"#;

/// The smallest valid lane.
fn lane(id: &str) -> String {
    format!("[lanes.custom.\"{id}\"]\nresume = \"own\"\n")
}

fn manifest(plugin: &str, text: &str) -> Manifest {
    Manifest::new(plugin, Source::new(&format!("{plugin}.toml"), text))
}

/// Loads `text` as the manifest of the plugin `acme`.
fn load(text: &str) -> Plugins {
    Plugins::load(&MATRIX, [manifest("acme", text)])
}

/// A policy whose files are `operator.toml`, `scope-1.toml` and so on.
fn policy(texts: &[&str]) -> Policy {
    let files = texts.iter().enumerate().map(|(index, &text)| match index {
        0 => Source::new("operator.toml", text),
        _ => Source::new(&format!("scope-{index}.toml"), text),
    });
    Policy::load(&MATRIX, files)
}

fn doctor(manifest: &str, policies: &[&str]) -> Report {
    load(manifest).grant(&[&policy(policies)])
}

fn only_lane(report: &Report) -> &Grant {
    assert_eq!(report.lanes().len(), 1, "{report}");
    &report.lanes()[0]
}

fn granted(report: &Report) -> Vec<&'static str> {
    only_lane(report).granted().collect()
}

fn ids(report: &Report) -> Vec<&str> {
    report.lanes().iter().map(|it| it.id().as_str()).collect()
}

fn problems(diagnostics: &[Diagnostic]) -> Vec<Problem> {
    diagnostics.iter().map(Diagnostic::problem).collect()
}

/// A line for each diagnostic: its position, or else its key path, and its message.
fn summary(diagnostics: &[Diagnostic]) -> String {
    let line = |it: &Diagnostic| {
        let place = match it.line().zip(it.column()) {
            Some((line, column)) => format!("{line}:{column}"),
            None => it.key_path().unwrap_or_default().into(),
        };
        format!("{}:{place}: {}\n", it.file(), it.message())
    };
    diagnostics.iter().map(line).collect()
}
