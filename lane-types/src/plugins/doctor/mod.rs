//! The doctor's report: every lane's grant, and all that is wrong.

mod json;
mod text;

use super::{Diagnostic, Grant, Problem};
use crate::{Lane, LaneId};

/// Every loaded lane's [`Grant`], with the errors and warnings of the manifests and policies.
///
/// `Display` is its text form and [`to_json`](Self::to_json) its JSON. Both are safe to print on a
/// terminal.
#[derive(Debug, Clone)]
#[must_use]
pub struct Report {
    lanes: Vec<Grant>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Report {
    pub(super) fn new(lanes: Vec<Grant>, diagnostics: impl Iterator<Item = Diagnostic>) -> Self {
        let (warnings, errors) = diagnostics.partition(|diagnostic| diagnostic.is_warning);
        Self {
            lanes,
            errors,
            warnings,
        }
    }

    /// The grant of each lane that loaded, in the order of their ids.
    pub fn lanes(&self) -> &[Grant] {
        &self.lanes
    }

    /// The grant of one lane, if it loaded.
    pub fn lane(&self, id: &LaneId) -> Option<&Grant> {
        let index = self.lanes.binary_search_by(|grant| grant.id().cmp(id));
        index.ok().map(|index| &self.lanes[index])
    }

    /// The load errors: the manifests', then the policies'.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// Each restriction, value or shared field that a manifest declines, and each policy entry that
    /// matches no installed plugin or lane.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Whether there is no error, every policy entry matches something, and nothing is withheld or
    /// defaulted on any lane.
    pub fn is_clean(&self) -> bool {
        let is_unmatched = |warning: &Diagnostic| warning.problem() == Problem::Unmatched;
        self.errors.is_empty()
            && !self.warnings.iter().any(is_unmatched)
            && self.withheld_count() == 0
            && self.defaulted_count() == 0
    }

    /// The lanes as rows of the table, for the `report` module to show.
    pub fn rows(&self) -> Vec<Lane<String>> {
        self.lanes.iter().map(Grant::row).collect()
    }

    fn withheld_count(&self) -> usize {
        self.lanes.iter().flat_map(Grant::withheld).count()
    }

    fn defaulted_count(&self) -> usize {
        self.lanes.iter().flat_map(Grant::defaulted).count()
    }
}
