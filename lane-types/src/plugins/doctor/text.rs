//! The report as text for a terminal.

use std::fmt;

use super::Report;
use crate::plugins::Grant;
use crate::printable::Printable;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for grant in &self.lanes {
            write_lane(f, grant)?;
        }
        // Every lane keeps the same shared fields.
        let shared: Vec<_> = match self.lanes.first() {
            Some(grant) => grant.shared().collect(),
            None => Vec::new(),
        };
        if !shared.is_empty() {
            writeln!(
                f,
                "Every lane keeps the shared fields: {}\n",
                shared.join(", ")
            )?;
        }
        for diagnostic in self.warnings.iter().chain(&self.errors) {
            writeln!(f, "{diagnostic}\n")?;
        }
        write!(
            f,
            "{} checked at load, not by the compiler: {} withheld, {} defaulted, {}, {}",
            counted(self.lanes.len(), "plugin lane"),
            self.withheld_count(),
            self.defaulted_count(),
            counted(self.warnings.len(), "warning"),
            counted(self.errors.len(), "error"),
        )
    }
}

fn write_lane(f: &mut fmt::Formatter<'_>, grant: &Grant) -> fmt::Result {
    let id = grant.id();
    let plugin = Printable(grant.plugin());
    let resume = grant.authority();
    writeln!(f, "{id} (plugin {plugin}, resume {resume})")?;
    let mut line = |label: &str, text: String| writeln!(f, "  {label:<15}{text}");
    line("requested", listed(grant.requested()))?;
    line("granted", listed(grant.granted()))?;
    for (capability, refusal) in grant.withheld() {
        line("withheld", format!("{capability}, {refusal}"))?;
    }
    if grant.kept_unshared().next().is_some() {
        line("kept", listed(grant.kept_unshared()))?;
    }
    if grant.declined().next().is_some() {
        line("declined", listed(grant.declined()))?;
    }
    if grant.defaulted().next().is_some() {
        line("defaulted", listed(grant.defaulted()))?;
    }
    let requested = grant.requested_participation();
    let granted = grant.granted_participation();
    line(
        "participation",
        format!("{requested} requested, {granted} granted\n"),
    )
}

fn listed(names: impl Iterator<Item = &'static str>) -> String {
    let names: Vec<_> = names.collect();
    if names.is_empty() {
        return "nothing".into();
    }
    names.join(", ")
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
