//! A matrix as owned data: what every format shows and the diff compares.

use std::collections::HashSet;

use super::Error;
use crate::{Capability, Cell, Lane, Matrix, Origin, Posture};

/// A matrix as owned data, taken from a [`Matrix`] or read back from JSON.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot {
    pub(super) name: String,
    pub(super) external: Option<String>,
    pub(super) capabilities: Vec<Capability<String>>,
    /// Each live one has a cell for each capability.
    pub(super) lanes: Vec<Lane<String>>,
    pub(super) version: Version,
}

/// The format of the release that checked the matrix. It says which rule for children applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    /// There was no rule. The format says neither how often an inherited cell is held, nor which
    /// arbiters are powers.
    One = 1,
    /// The rule covered only marked fields, and only children with a parent in hand.
    Two = 2,
    Three = 3,
}

/// One of the things that a lane decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot<'a> {
    /// Its resume handle.
    ResumeHandle,
    /// The capability of this name.
    Capability(&'a str),
}

impl Snapshot {
    /// The name of the module that declares the matrix.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The capabilities, in the declaration's order.
    pub fn capabilities(&self) -> &[Capability<String>] {
        &self.capabilities
    }

    /// The declared lanes in their order, including retired ones. Any plugin lanes follow them.
    pub fn lanes(&self) -> &[Lane<String>] {
        &self.lanes
    }

    /// What a lane decided for a capability: `None` for an unknown name or a retired lane.
    pub fn cell(&self, lane: &str, capability: &str) -> Option<&Cell<String>> {
        let row = self.lanes.iter().find(|row| row.name == lane)?;
        let found = self.cells(row).find(|(field, _)| field.name == capability);
        found.map(|(_, cell)| cell)
    }

    /// The reason that the declaration gives for allowing external lanes, or `None` if it allows none.
    pub fn external(&self) -> Option<&str> {
        self.external.as_deref()
    }

    /// Checks that names are unique, because links and the diff go by name.
    pub(super) fn with_distinct_lanes(self) -> Result<Self, Error> {
        let mut seen = HashSet::new();
        match self.lanes.iter().find(|lane| !seen.insert(&lane.name)) {
            Some(lane) => Err(Error::DuplicateLane(lane.name.clone())),
            None => Ok(self),
        }
    }

    pub(super) fn with_plugin_rows(
        mut self,
        rows: impl IntoIterator<Item = Lane<String>>,
    ) -> Result<Self, Error> {
        for mut row in rows {
            // The row's own copy of the columns is needed only for this check.
            let fits = row
                .columns
                .take()
                .is_some_and(|columns| self.has_columns(columns));
            if !fits || !row.is_plugin() {
                return Err(Error::ForeignRow(row.name));
            }
            self.lanes.push(row);
        }
        self.with_distinct_lanes()
    }

    /// Whether these are this matrix's capabilities, in all that a plugin's grant depends on.
    fn has_columns(&self, columns: &[Capability]) -> bool {
        let mut pairs = self.capabilities.iter().zip(columns);
        self.capabilities.len() == columns.len()
            && pairs.all(|(own, other)| {
                own.name == other.name
                    && own.kind == other.kind
                    && own.effect == other.effect
                    && own.shared == other.shared
            })
    }

    /// The lanes that are not retired: the rows of the grid.
    pub(super) fn live_lanes(&self) -> impl Iterator<Item = &Lane<String>> {
        self.lanes.iter().filter(|row| !row.is_retired())
    }

    /// A lane's cells, each with its capability.
    pub(super) fn cells<'a>(
        &'a self,
        row: &'a Lane<String>,
    ) -> impl Iterator<Item = (&'a Capability<String>, &'a Cell<String>)> {
        self.capabilities.iter().zip(row.cells())
    }

    /// The capabilities that each lane decides: the columns of the grid.
    pub(super) fn columns(&self) -> impl Iterator<Item = &Capability<String>> {
        self.capabilities.iter().filter(|field| !field.shared)
    }

    /// The fields that no lane decides.
    pub(super) fn shared_fields(&self) -> impl Iterator<Item = &Capability<String>> {
        self.capabilities.iter().filter(|field| field.shared)
    }

    /// A lane's cells in the grid, each with its capability.
    pub(super) fn grid_cells<'a>(
        &'a self,
        row: &'a Lane<String>,
    ) -> impl Iterator<Item = (&'a Capability<String>, &'a Cell<String>)> {
        self.cells(row).filter(|(field, _)| !field.shared)
    }

    /// Every cell of the grid, lane by lane, with the names of its lane and its capability.
    pub(super) fn all_cells(&self) -> impl Iterator<Item = (&str, &str, &Cell<String>)> {
        self.lanes.iter().flat_map(|row| {
            self.grid_cells(row)
                .map(|(capability, cell)| (&*row.name, &*capability.name, cell))
        })
    }

    /// All that a lane decided: its resume handle, then its cells.
    pub(super) fn decisions<'a>(
        &'a self,
        row: &'a Lane<String>,
    ) -> impl Iterator<Item = Decision<'a>> {
        let handle = row.handle().map(|cell| Decision {
            cell,
            capability: None,
            column: None,
        });
        let cells = self.cells(row).enumerate();
        let cells = cells.map(|(column, (capability, cell))| Decision {
            cell,
            capability: Some(capability),
            column: Some(column),
        });
        handle.into_iter().chain(cells)
    }

    /// The capabilities that a plugin lane asked for.
    pub(super) fn requested<'a>(&'a self, row: &'a Lane<String>) -> impl Iterator<Item = &'a str> {
        self.cells(row)
            .filter(|(_, cell)| cell.posture.is_requested())
            .map(|(capability, _)| capability.name.as_str())
    }

    /// The capabilities that a plugin lane got.
    pub(super) fn granted<'a>(&'a self, row: &'a Lane<String>) -> impl Iterator<Item = &'a str> {
        self.cells(row)
            .filter(|(_, cell)| cell.posture == Posture::Granted)
            .map(|(capability, _)| capability.name.as_str())
    }

    /// Every deferred cell and resume handle.
    pub(super) fn deferrals(&self) -> impl Iterator<Item = Deferral<'_>> {
        let mut deferrals = Vec::new();
        for row in &self.lanes {
            for decision in self.decisions(row) {
                if let Posture::Deferred { issue, waiting_on } = &decision.cell.posture {
                    deferrals.push(Deferral {
                        lane: &row.name,
                        slot: decision.slot(),
                        issue,
                        waiting_on,
                    });
                }
            }
        }
        deferrals.into_iter()
    }
}

/// A cell with its capability. A resume handle has none.
#[derive(Clone, Copy)]
pub(super) struct Decision<'a> {
    pub(super) cell: &'a Cell<String>,
    pub(super) capability: Option<&'a Capability<String>>,
    /// The capability's index.
    pub(super) column: Option<usize>,
}

impl<'a> Decision<'a> {
    pub(super) fn slot(self) -> Slot<'a> {
        match self.capability {
            Some(capability) => Slot::Capability(&capability.name),
            None => Slot::ResumeHandle,
        }
    }
}

/// One piece of work that is still owed.
pub(super) struct Deferral<'a> {
    pub(super) lane: &'a str,
    pub(super) slot: Slot<'a>,
    /// Empty if the work has no ticket.
    pub(super) issue: &'a str,
    pub(super) waiting_on: &'a str,
}

impl Lane<String> {
    pub(super) fn is_plugin(&self) -> bool {
        matches!(self.origin, Origin::Plugin(_))
    }
}

impl From<&Matrix> for Snapshot {
    fn from(matrix: &Matrix) -> Self {
        Self {
            name: matrix.name.into(),
            external: matrix.external.map(String::from),
            capabilities: matrix.capabilities.iter().map(Capability::owned).collect(),
            lanes: matrix.lanes.iter().map(Lane::owned).collect(),
            version: Version::Three,
        }
    }
}
