//! What a lane's cells come to. It is written for other readers, and never read back.

use serde::Serialize;

use crate::Lane;
use crate::report::Snapshot;
use crate::report::comparison::{Comparison, Finding, Verdict};

/// For a plugin lane.
#[derive(Serialize)]
pub(super) struct PluginSummary<'a> {
    checked: &'static str,
    requested: Vec<&'a str>,
    granted: Vec<&'a str>,
}

/// For a child, or a lane that continues another.
#[derive(Serialize)]
pub(super) struct ComparisonSummary<'a> {
    escapes: Vec<&'a str>,
    not_compared: NotCompared<'a>,
}

/// The capabilities that at least one of a lane's comparisons passes over.
#[derive(Serialize)]
struct NotCompared<'a> {
    contents: Vec<&'a str>,
    presence: Vec<&'a str>,
}

impl<'a> PluginSummary<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, lane: &'a Lane<String>) -> Self {
        Self {
            checked: "at_load",
            requested: snapshot.requested(lane).collect(),
            granted: snapshot.granted(lane).collect(),
        }
    }
}

impl<'a> ComparisonSummary<'a> {
    pub(super) fn new(
        snapshot: &'a Snapshot,
        lane: &'a Lane<String>,
        comparisons: &[Comparison<'a>],
    ) -> Self {
        let passed_over = |test: fn(&Verdict<'a>) -> Option<Finding>| {
            let mut names = Vec::new();
            for (column, capability) in snapshot.capabilities().iter().enumerate() {
                let mut findings = comparisons.iter().map(|each| test(&each.verdicts[column]));
                if findings.any(|finding| finding == Some(Finding::NotCompared)) {
                    names.push(capability.name.as_str());
                }
            }
            names
        };
        let cells = snapshot.cells(lane);
        let escaping = cells.filter(|(_, cell)| cell.escape.is_some());
        Self {
            escapes: escaping.map(|(capability, _)| &*capability.name).collect(),
            not_compared: NotCompared {
                contents: passed_over(|verdict| verdict.contents),
                presence: passed_over(|verdict| verdict.presence),
            },
        }
    }
}
