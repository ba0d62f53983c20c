//! What came of each cell, as text or JSON.

use lane_types::report::survey::printable;
use serde::{Deserialize, Serialize};

use super::{baseline::Baseline, cells::Cell, counted, suite::Test};
use crate::options::Format;
use crate::outcome::{self, Outcome};

pub(super) struct Findings<'a> {
    pub(super) cells: Vec<Finding<'a>>,
    pub(super) warnings: Vec<String>,
}

pub(super) struct Finding<'a> {
    pub(super) cell: &'a Cell,
    pub(super) verdict: Verdict,
    /// The test that needs it.
    pub(super) test: Option<&'a Test<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Needed,
    NotNeeded,
    NeverHeld,
    NotTried,
}

/// One of a document's `cells`.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) matrix: String,
    pub(super) lane: String,
    pub(super) capability: String,
    pub(super) result: Verdict,
    test: Option<String>,
}

impl Verdict {
    const ALL: [Self; 4] = [
        Self::Needed,
        Self::NotNeeded,
        Self::NeverHeld,
        Self::NotTried,
    ];

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Needed => "needed",
            Self::NotNeeded => "not needed",
            Self::NeverHeld => "never held",
            Self::NotTried => "not tried",
        }
    }

    /// No test needs the cell.
    pub(super) fn is_gap(self) -> bool {
        matches!(self, Self::NotNeeded | Self::NeverHeld)
    }

    fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::Needed => return None,
            Self::NotNeeded => {
                "Not needed: the tests pass without the cell. Write one that fails without it, or decline the cell."
            }
            Self::NeverHeld => {
                "Never held: no test assembles the lane with the cell. Write one that does."
            }
            Self::NotTried => {
                "Not tried: the field is a restriction, or is unmarked. If no test can do damage without it, pass `--restrictions`."
            }
        })
    }
}

impl Finding<'_> {
    fn is_new_gap(&self, baseline: &Baseline) -> bool {
        self.verdict.is_gap() && !baseline.has_gap(self.cell)
    }

    fn entry(&self) -> Entry {
        Entry {
            matrix: self.cell.matrix.clone(),
            lane: self.cell.lane.clone(),
            capability: self.cell.capability.clone(),
            result: self.verdict,
            test: self.test.map(Test::name),
        }
    }
}

impl Findings<'_> {
    pub(super) fn outcome(&self, baseline: &Baseline, format: Format) -> Outcome {
        Outcome {
            output: match format {
                Format::Text => self.text(baseline),
                Format::Json => self.json(),
            },
            has_finding: self
                .cells
                .iter()
                .any(|finding| finding.is_new_gap(baseline)),
        }
    }

    fn json(&self) -> String {
        #[derive(Serialize)]
        struct Document<'a> {
            cells: Vec<Entry>,
            warnings: &'a [String],
        }

        outcome::json(&Document {
            cells: self.cells.iter().map(Finding::entry).collect(),
            warnings: &self.warnings,
        })
    }

    fn text(&self, baseline: &Baseline) -> String {
        let mut lines = self.table(baseline);
        for warning in &self.warnings {
            lines.extend([format!("warning: {warning}"), String::new()]);
        }
        lines.extend(self.summary(baseline));
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    /// For each lane a heading, its cells and a blank line.
    fn table(&self, baseline: &Baseline) -> Vec<String> {
        let mut lines = Vec::new();
        let names = self.cells.iter().map(|finding| &finding.cell.capability);
        let width = names.map(|name| name.chars().count()).max().unwrap_or(0);
        let same_lane = |left: &Finding<'_>, right: &Finding<'_>| {
            left.cell.matrix == right.cell.matrix && left.cell.lane == right.cell.lane
        };
        for row in self.cells.chunk_by(same_lane) {
            lines.push(format!("{}, lane {}", row[0].cell.matrix, row[0].cell.lane));
            for finding in row {
                let detail = match finding.test {
                    Some(test) => format!(" by {}", test.description()),
                    None if finding.verdict.is_gap() && baseline.has_gap(finding.cell) => {
                        ", which the baseline allows".to_owned()
                    }
                    None => String::new(),
                };
                let capability = &finding.cell.capability;
                let verdict = finding.verdict.words();
                lines.push(format!("  {capability:width$}  {verdict}{detail}"));
            }
            lines.push(String::new());
        }
        lines
    }

    /// The counts, and what to do next.
    fn summary(&self, baseline: &Baseline) -> Vec<String> {
        let mut counts = Vec::new();
        let mut advice = Vec::new();
        for verdict in Verdict::ALL {
            let mut cells: Vec<_> = self.cells.iter().collect();
            cells.retain(|finding| finding.verdict == verdict);
            counts.push(format!("{} {}", cells.len(), verdict.words()));
            cells.retain(|finding| !verdict.is_gap() || finding.is_new_gap(baseline));
            if !cells.is_empty() {
                advice.extend(verdict.advice().map(str::to_owned));
            }
        }
        let total = counted(self.cells.len(), "cell");
        let mut lines = vec![format!("{total}: {}.", counts.join(", "))];
        lines.extend(advice);
        lines
    }
}
