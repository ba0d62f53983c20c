//! A matrix as owned data: what every format shows and the diff compares.

use std::collections::{HashMap, HashSet};
use std::prelude::rust_2024::*;

use serde::{Deserialize, Serialize};

use super::{Cell, Error, json};
use crate::{Capability, Lane, Matrix, Participation, PluginRow, ResumeAuthority};

/// A matrix as owned data, taken from a [`Matrix`] or read back from JSON.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot {
    name: String,
    capabilities: Vec<Column>,
    lanes: Vec<Row>,
}

/// A [`Capability`], owned.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a capability")]
#[non_exhaustive]
pub struct Column {
    /// The field's name.
    pub name: String,
    /// The field's doc comment, or an empty string.
    #[serde(default)]
    pub docs: String,
    /// How far a holder can sway a turn.
    #[serde(default = "unstated_participation")]
    pub participation: Participation,
    /// The capabilities that it is useless without.
    #[serde(default)]
    pub requires: Vec<String>,
    /// It belongs to one turn, so no lane inherits it.
    #[serde(default)]
    pub exclusive: bool,
    /// It is called synchronously, so a plugin lane that blocks cannot hold it.
    #[serde(default)]
    pub sync_only: bool,
}

/// A [`Lane`] or a [`PluginRow`], owned.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The lane's wire name, or a plugin lane's id.
    pub name: String,
    /// The variant's doc comment, or an empty string.
    pub docs: String,
    /// Who reads what the lane leaves behind.
    pub authority: ResumeAuthority,
    /// Where the lane comes from.
    pub origin: Origin,
    /// Whether the lane gets its resume handle. A retired lane has no such cell.
    pub handle: Option<Cell>,
    /// Its cells, in the order of [`Snapshot::capabilities`]. A retired lane has none.
    pub cells: Vec<Cell>,
}

/// Where a lane comes from, and so what checked it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The declaration, checked by the compiler.
    Builtin,
    /// The declaration, which retired it for this reason.
    Retired(String),
    /// The manifest of this plugin, checked at load.
    Plugin(String),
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
    /// Reads what [`Report::json`](super::Report::json) wrote. Unknown keys are ignored.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        json::read(json)
    }

    /// The name of the module that declares the matrix.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The capabilities, in the declaration's order.
    pub fn capabilities(&self) -> &[Column] {
        &self.capabilities
    }

    /// The lanes, in the declaration's order, retired ones too; then any plugin lanes.
    pub fn lanes(&self) -> &[Row] {
        &self.lanes
    }

    /// What a lane decided for a capability: `None` for an unknown name or a retired lane.
    pub fn cell(&self, lane: &str, capability: &str) -> Option<&Cell> {
        let row = self.lanes.iter().find(|row| row.name == lane)?;
        let found = self.cells(row).find(|(name, _)| *name == capability);
        found.map(|(_, cell)| cell)
    }

    /// Checks that names are unique, because links and the diff go by name.
    pub(super) fn new(
        name: String,
        capabilities: Vec<Column>,
        lanes: Vec<Row>,
    ) -> Result<Self, Error> {
        if let Some(name) = first_repeat(lanes.iter().map(|row| &row.name)) {
            return Err(Error::DuplicateLane(name.clone()));
        }
        Ok(Self {
            name,
            capabilities,
            lanes,
        })
    }

    pub(super) fn with_plugin_rows(
        mut self,
        rows: impl IntoIterator<Item = PluginRow>,
    ) -> Result<Self, Error> {
        for row in rows {
            let cells = row.cells.into_iter().map(|(name, it)| (name, it.into()));
            self.lanes.push(Row {
                name: row.id.to_string(),
                docs: String::new(),
                authority: row.authority,
                origin: Origin::Plugin(row.plugin),
                handle: Some(Cell::Bound),
                cells: arrange(row.id.as_str(), cells, &self.capabilities)?,
            });
        }
        Self::new(self.name, self.capabilities, self.lanes)
    }

    /// The lanes that are not retired: the rows of the grid.
    pub(super) fn live_lanes(&self) -> impl Iterator<Item = &Row> {
        self.lanes.iter().filter(|row| !row.is_retired())
    }

    /// A lane's cells, each with its capability's name.
    pub(super) fn cells<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (&'a str, &'a Cell)> {
        let names = self.capabilities.iter().map(|column| column.name.as_str());
        names.zip(&row.cells)
    }

    /// All that a lane decided: its resume handle, then its cells.
    pub(super) fn slots<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (Slot<'a>, &'a Cell)> {
        let handle = row.handle.iter().map(|cell| (Slot::ResumeHandle, cell));
        let cells = self.cells(row);
        handle.chain(cells.map(|(name, cell)| (Slot::Capability(name), cell)))
    }

    /// The capabilities that a plugin lane asked for.
    pub(super) fn requested<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        self.cells(row).filter_map(|(name, cell)| {
            matches!(cell, Cell::Granted | Cell::Withheld { .. }).then_some(name)
        })
    }

    /// The capabilities that a plugin lane got.
    pub(super) fn granted<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        let cells = self.cells(row);
        cells.filter_map(|(name, cell)| (*cell == Cell::Granted).then_some(name))
    }

    /// Every deferred cell and resume handle.
    pub(super) fn deferrals(&self) -> impl Iterator<Item = Deferral<'_>> {
        self.lanes.iter().flat_map(|row| {
            self.slots(row).filter_map(|(slot, cell)| match cell {
                Cell::Deferred { issue, waiting_on } => Some(Deferral {
                    lane: &row.name,
                    slot,
                    issue,
                    waiting_on,
                }),
                _ => None,
            })
        })
    }
}

/// One piece of work that is still owed.
pub(super) struct Deferral<'a> {
    pub(super) lane: &'a str,
    pub(super) slot: Slot<'a>,
    pub(super) issue: &'a str,
    pub(super) waiting_on: &'a str,
}

impl Row {
    pub(super) fn is_retired(&self) -> bool {
        matches!(self.origin, Origin::Retired(_))
    }

    pub(super) fn is_plugin(&self) -> bool {
        matches!(self.origin, Origin::Plugin(_))
    }
}

/// Puts a lane's named cells in the order of `columns`, and checks that each has exactly one.
pub(super) fn arrange<Name: AsRef<str>>(
    lane: &str,
    given: impl IntoIterator<Item = (Name, Cell)>,
    columns: &[Column],
) -> Result<Vec<Cell>, Error> {
    let names = || columns.iter().map(|column| column.name.as_str());
    let mut vacant: HashMap<_, _> = names().zip(0..).collect();
    let mut cells = std::vec![None; columns.len()];
    let mut surplus = Vec::new();
    for (name, cell) in given {
        match vacant.remove(name.as_ref()) {
            Some(index) => cells[index] = Some(cell),
            None => surplus.push(name.as_ref().to_owned()),
        }
    }
    if vacant.is_empty() && surplus.is_empty() {
        return Ok(cells.into_iter().flatten().collect());
    }
    let missing = names().filter(|name| vacant.contains_key(name));
    Err(Error::Cells {
        lane: lane.to_owned(),
        missing: missing.map(str::to_owned).collect(),
        surplus,
    })
}

pub(super) fn first_repeat<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = HashSet::new();
    names.find(|name| !seen.insert(*name))
}

fn unstated_participation() -> Participation {
    Participation::Arbiter
}

impl From<&Matrix> for Snapshot {
    fn from(matrix: &Matrix) -> Self {
        Self {
            name: matrix.name.into(),
            capabilities: matrix.capabilities.iter().map(column).collect(),
            lanes: matrix.lanes.iter().map(row).collect(),
        }
    }
}

fn column(capability: &Capability) -> Column {
    Column {
        name: capability.name.into(),
        docs: capability.docs.into(),
        participation: capability.participation,
        requires: capability.requires.iter().map(|&it| it.into()).collect(),
        exclusive: capability.exclusive,
        sync_only: capability.sync_only,
    }
}

fn row(lane: &Lane) -> Row {
    let (origin, handle) = match lane.retired() {
        Some(reason) => (Origin::Retired(reason.into()), None),
        None => (Origin::Builtin, Some(Cell::from(&lane.handle))),
    };
    Row {
        name: lane.name.into(),
        docs: lane.docs.into(),
        authority: lane.authority,
        origin,
        handle,
        cells: lane.postures().map(Cell::from).collect(),
    }
}
