//! The report as JSON, version 1.

use serde::{Serialize, Serializer};

use super::Report;
use crate::plugins::{Diagnostic, Grant};
use crate::printable::PrintableJson;
use crate::{LaneId, Participation, ResumeAuthority};

impl Report {
    /// The report as indented JSON. Use its `Serialize` to put the same data in a larger document.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string_pretty(self).expect("the report has only string keys");
        PrintableJson(&json).to_string()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let document = Document {
            version: 1,
            lanes: self.lanes.iter().map(LaneEntry::from).collect(),
            errors: self.errors.iter().map(DiagnosticEntry::from).collect(),
            warnings: self.warnings.iter().map(DiagnosticEntry::from).collect(),
        };
        document.serialize(serializer)
    }
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    lanes: Vec<LaneEntry<'a>>,
    errors: Vec<DiagnosticEntry<'a>>,
    warnings: Vec<DiagnosticEntry<'a>>,
}

#[derive(Serialize)]
struct LaneEntry<'a> {
    id: &'a LaneId,
    plugin: &'a str,
    resume: ResumeAuthority,
    blocking: bool,
    requested: Vec<&'static str>,
    granted: Vec<&'static str>,
    withheld: Vec<Withheld<'a>>,
    kept: Vec<&'static str>,
    declined: Vec<&'static str>,
    defaulted: Vec<&'static str>,
    participation: Participations,
}

#[derive(Serialize)]
struct Withheld<'a> {
    capability: &'static str,
    by: &'a str,
    reason: &'a str,
}

#[derive(Serialize)]
struct Participations {
    requested: Participation,
    granted: Participation,
}

#[derive(Serialize)]
struct DiagnosticEntry<'a> {
    file: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    message: String,
    key_path: Option<&'a str>,
    excerpt: Option<&'a str>,
}

impl<'a> From<&'a Grant> for LaneEntry<'a> {
    fn from(grant: &'a Grant) -> Self {
        let withheld = grant.withheld().map(|(capability, refusal)| Withheld {
            capability,
            by: refusal.by(),
            reason: refusal.reason(),
        });
        Self {
            id: grant.id(),
            plugin: grant.plugin(),
            resume: grant.authority(),
            blocking: grant.is_blocking(),
            requested: grant.requested().collect(),
            granted: grant.granted().collect(),
            withheld: withheld.collect(),
            kept: grant.kept().collect(),
            declined: grant.declined().collect(),
            defaulted: grant.defaulted().collect(),
            participation: Participations {
                requested: grant.requested_participation(),
                granted: grant.granted_participation(),
            },
        }
    }
}

impl<'a> From<&'a Diagnostic> for DiagnosticEntry<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        Self {
            file: diagnostic.file(),
            line: diagnostic.line(),
            column: diagnostic.column(),
            message: diagnostic.message(),
            key_path: diagnostic.key_path(),
            excerpt: diagnostic.excerpt(),
        }
    }
}
