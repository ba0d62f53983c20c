//! A grid of marks with its legend, in no particular format.

use std::collections::BTreeSet;

use super::Snapshot;
use super::posture::Label;
use super::rich_text::{RichText, Subject, name, words};

pub(super) struct Grid<'a> {
    /// The headings of the columns that come before the marks.
    pub(super) headings: &'static [&'static str],
    pub(super) columns: Vec<Subject<'a>>,
    pub(super) rows: Vec<Row<'a>>,
    pub(super) legend: BTreeSet<Label>,
    /// What the legend says besides its marks.
    pub(super) notes: Vec<String>,
}

pub(super) struct Row<'a> {
    /// One for each heading.
    pub(super) labels: Vec<RichText<'a>>,
    /// For each column, its mark and what follows that.
    pub(super) marks: Vec<(&'static str, &'static str)>,
}

impl Snapshot {
    pub(super) fn grid(&self) -> Grid<'_> {
        let mut rows = Vec::new();
        for lane in self.live_lanes() {
            let title = name(Subject::Lane(&lane.name)).words(lane.tag());
            let cells = self.grid_cells(lane);
            let marks = cells.map(|(_, cell)| (cell.label().mark, cell.suffix_mark()));
            rows.push(Row {
                labels: vec![title, words(lane.resume_label())],
                marks: marks.collect(),
            });
        }
        let capabilities = self.columns();
        let columns = capabilities.map(|capability| Subject::Capability(&capability.name));
        Grid {
            headings: &["Lane", "Resume"],
            columns: columns.collect(),
            rows,
            legend: Label::legend(self),
            notes: self.legend_notes(),
        }
    }
}
