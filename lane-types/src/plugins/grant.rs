//! What one plugin lane may hold: the requested capabilities that every authorizer allows.

use std::prelude::rust_2024::*;
use std::{fmt, format, sync::Arc};

use super::load::PluginLane;
use super::wishes::{Wish, required};
use super::{Authorizer, Refusal, Request};
use crate::{Capability, LaneId, Matrix, Participation, PluginCell, PluginRow, ResumeAuthority};

/// What one plugin lane may hold, and the only way to [`assemble`](Self::assemble) it.
///
/// Only [`Plugins::grant`](super::Plugins::grant) makes one: it cannot be built, changed or
/// deserialised. Its lists of capabilities are in the matrix's order.
#[derive(Clone)]
pub struct Grant {
    pub(super) matrix: &'static Matrix,
    id: LaneId,
    plugin: Arc<str>,
    resume: ResumeAuthority,
    blocking: bool,
    pub(super) cells: Vec<Cell>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Cell {
    Granted,
    Withheld(Refusal),
    Declined,
    Defaulted,
}

impl Grant {
    pub(super) fn decide(
        matrix: &'static Matrix,
        lane: &PluginLane,
        authorizers: &[&dyn Authorizer],
    ) -> Self {
        let wishes = lane.wishes.cells.iter().zip(matrix.capabilities);
        let cells = wishes.map(|(wish, capability)| match wish {
            Wish::Requested => Request::new(&lane.plugin, &lane.id, capability)
                .refusal(authorizers)
                .map_or(Cell::Granted, Cell::Withheld),
            Wish::Declined => Cell::Declined,
            Wish::Defaulted => Cell::Defaulted,
        });
        let mut cells: Vec<_> = cells.collect();
        while let Some((column, refusal)) = find_useless(matrix, &cells) {
            cells[column] = Cell::Withheld(refusal);
        }
        Self {
            matrix,
            id: lane.id.clone(),
            plugin: Arc::clone(&lane.plugin),
            resume: lane.wishes.resume,
            blocking: lane.wishes.blocking,
            cells,
        }
    }

    /// The lane's id.
    pub fn id(&self) -> &LaneId {
        &self.id
    }

    /// The plugin that declares the lane.
    pub fn plugin(&self) -> &str {
        &self.plugin
    }

    /// Who reads what the lane leaves behind, and so which resume handle it takes.
    pub fn authority(&self) -> ResumeAuthority {
        self.resume
    }

    /// Whether the lane's handlers may block or await.
    pub fn is_blocking(&self) -> bool {
        self.blocking
    }

    /// What the manifest requests: the granted and the withheld.
    pub fn requested(&self) -> impl Iterator<Item = &'static str> {
        self.names(Cell::is_requested)
    }

    /// What the lane may hold.
    pub fn granted(&self) -> impl Iterator<Item = &'static str> {
        self.names(Cell::is_granted)
    }

    /// What was requested and refused, with who refused and why.
    pub fn withheld(&self) -> impl Iterator<Item = (&'static str, &Refusal)> {
        self.columns().filter_map(|(capability, cell)| match cell {
            Cell::Withheld(refusal) => Some((capability.name, refusal)),
            _ => None,
        })
    }

    /// What the manifest declines.
    pub fn declined(&self) -> impl Iterator<Item = &'static str> {
        self.names(|cell| *cell == Cell::Declined)
    }

    /// What the manifest does not mention: nobody decided, and the lane holds nothing there.
    pub fn defaulted(&self) -> impl Iterator<Item = &'static str> {
        self.names(|cell| *cell == Cell::Defaulted)
    }

    /// How far the lane could sway a turn with all that it requests.
    pub fn requested_participation(&self) -> Participation {
        self.participation(Cell::is_requested)
    }

    /// How far the lane can sway a turn with what it was granted.
    pub fn granted_participation(&self) -> Participation {
        self.participation(Cell::is_granted)
    }

    pub(super) fn row(&self) -> PluginRow {
        let cells = self.columns().map(|(capability, cell)| {
            let cell = match cell {
                Cell::Granted => PluginCell::Granted,
                Cell::Withheld(refusal) => PluginCell::Withheld {
                    by: refusal.by().into(),
                    reason: refusal.reason().into(),
                },
                Cell::Declined => PluginCell::Declined,
                Cell::Defaulted => PluginCell::Defaulted,
            };
            (capability.name, cell)
        });
        PluginRow {
            id: self.id.clone(),
            plugin: self.plugin().into(),
            authority: self.resume,
            cells: cells.collect(),
        }
    }

    fn columns(&self) -> impl Iterator<Item = (&'static Capability, &Cell)> {
        self.matrix.capabilities.iter().zip(&self.cells)
    }

    fn names(&self, keep: fn(&Cell) -> bool) -> impl Iterator<Item = &'static str> {
        let kept = self.columns().filter(move |(_, cell)| keep(cell));
        kept.map(|(capability, _)| capability.name)
    }

    fn participation(&self, keep: fn(&Cell) -> bool) -> Participation {
        let kept = self.columns().filter(|(_, cell)| keep(cell));
        let furthest = kept.map(|(capability, _)| capability.participation).max();
        furthest.unwrap_or(Participation::None)
    }
}

impl Cell {
    fn is_requested(&self) -> bool {
        matches!(self, Self::Granted | Self::Withheld(_))
    }

    pub(super) fn is_granted(&self) -> bool {
        matches!(self, Self::Granted)
    }
}

/// A granted capability that requires a withheld one. Whoever refused that one refuses it too.
fn find_useless(matrix: &'static Matrix, cells: &[Cell]) -> Option<(usize, Refusal)> {
    let mut granted = (0..cells.len()).filter(|&column| cells[column].is_granted());
    granted.find_map(|column| {
        required(matrix, column).find_map(|(name, needed)| {
            let Cell::Withheld(cause) = &cells[needed] else {
                return None;
            };
            let reason = format!("it requires `{name}`, which was withheld");
            Some((column, Refusal::new(cause.by(), reason)))
        })
    })
}

/// Leaves out the matrix, which would bury the rest.
impl fmt::Debug for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grant")
            .field("id", &self.id)
            .field("plugin", &self.plugin)
            .field("authority", &self.resume)
            .field("granted", &self.granted().collect::<Vec<_>>())
            .field("withheld", &self.withheld().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
