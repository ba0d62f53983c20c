//! What one plugin lane may hold.

use std::{borrow::Cow, fmt, sync::Arc};

use super::authorizer::Installed;
use super::manifest_lane::{PluginLane, required};
use super::{Authorizer, Request};
use crate::printable::Printable;
use crate::{
    Capability, Cell, Kind, Lane, LaneId, Matrix, Origin, Participation, Presence, ResumeAuthority,
};

/// What one plugin lane may hold, and the only way to [`assemble`](Self::assemble) it.
///
/// Only [`Plugins::grant`](super::Plugins::grant) makes one: it cannot be built, changed or
/// deserialised.
///
/// The methods that list capabilities give them in the matrix's order. Where they say "powers", neutral
/// slots and flags are included.
#[derive(Clone)]
pub struct Grant {
    pub(super) matrix: &'static Matrix,
    id: LaneId,
    plugin: Arc<str>,
    resume: ResumeAuthority,
    blocking: bool,
    pub(super) cells: Vec<Posture>,
}

/// Most reasons are our own, and need no allocation.
type Posture = crate::Posture<Cow<'static, str>>;

impl Grant {
    pub(super) fn decide(
        matrix: &'static Matrix,
        lane: &PluginLane,
        installed: &Arc<Installed>,
        authorizers: &[&dyn Authorizer],
    ) -> Self {
        let mut cells = Vec::with_capacity(matrix.capabilities.len());
        for (asked, capability) in lane.asked.postures.iter().zip(matrix.capabilities) {
            let mut refusal = None;
            // In a manifest's postures, `Granted` stands for "requested".
            if *asked == crate::Posture::Granted {
                let request = Request {
                    installed: Some(installed),
                    ..Request::new(&lane.plugin, &lane.id, capability)
                };
                refusal = request.refusal(authorizers);
            }
            cells.push(refusal.unwrap_or_else(|| asked.map(|&reason| reason.into())));
        }
        // Withholding one capability can make another useless in turn.
        while let Some((column, refusal)) = find_useless(matrix, &cells) {
            cells[column] = refusal;
        }
        Self {
            matrix,
            id: lane.id.clone(),
            plugin: Arc::clone(&lane.plugin),
            resume: lane.asked.resume,
            blocking: lane.asked.blocking,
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

    /// The lane's resume authority, which decides the kind of resume handle that it takes.
    pub fn authority(&self) -> ResumeAuthority {
        self.resume
    }

    /// Whether the lane's handlers may block or await.
    pub fn is_blocking(&self) -> bool {
        self.blocking
    }

    /// The powers that the manifest requests: the granted and the withheld.
    pub fn requested(&self) -> impl Iterator<Item = &'static str> {
        self.names(Posture::is_requested)
    }

    /// The powers that the lane may hold.
    pub fn granted(&self) -> impl Iterator<Item = &'static str> {
        self.names(is_granted)
    }

    /// What was requested and refused, with who refused and why.
    pub fn withheld(&self) -> impl Iterator<Item = (&'static str, Denial<'_>)> {
        self.columns().filter_map(|(capability, cell)| match cell {
            Posture::Withheld { by, reason } => Some((capability.name, Denial { by, reason })),
            _ => None,
        })
    }

    /// The powers that the manifest declines.
    pub fn declined(&self) -> impl Iterator<Item = &'static str> {
        self.names(|cell| matches!(cell, Posture::Declined { .. }))
    }

    /// The powers that the manifest neither requests nor declines. The lane does not hold them.
    pub fn defaulted(&self) -> impl Iterator<Item = &'static str> {
        self.names(|cell| *cell == Posture::Defaulted)
    }

    /// The restrictions, values and shared fields. The lane holds each as the host offers it,
    /// whatever the manifest and the authorizers say.
    pub fn kept(&self) -> impl Iterator<Item = &'static str> {
        self.names(|cell| *cell == Posture::Kept)
    }

    pub(super) fn shared(&self) -> impl Iterator<Item = &'static str> {
        let shared = self.matrix.capabilities.iter().filter(|field| field.shared);
        shared.map(|field| field.name)
    }

    pub(super) fn kept_unshared(&self) -> impl Iterator<Item = &'static str> {
        self.columns()
            .filter(|(field, cell)| **cell == Posture::Kept && !field.shared)
            .map(|(field, _)| field.name)
    }

    /// How far the lane could sway a turn with all that it requests.
    pub fn requested_participation(&self) -> Participation {
        self.participation(Posture::is_requested)
    }

    /// How far the lane can sway a turn with what it was granted.
    pub fn granted_participation(&self) -> Participation {
        self.participation(is_granted)
    }

    pub(super) fn row(&self) -> Lane<String> {
        let mut cells = Vec::with_capacity(self.cells.len());
        for (capability, posture) in self.columns() {
            let mut cell = Cell::new(posture.map(ToString::to_string));
            if capability.kind == Kind::Value {
                cell.presence = Presence::Always;
            }
            cells.push(cell);
        }
        let origin = Origin::Plugin(self.plugin().into());
        Lane {
            columns: Some(self.matrix.capabilities),
            ..Lane::new(self.id.to_string(), self.resume, origin, cells)
        }
    }

    fn columns(&self) -> impl Iterator<Item = (&'static Capability, &Posture)> {
        self.matrix.capabilities.iter().zip(&self.cells)
    }

    fn names(&self, keep: fn(&Posture) -> bool) -> impl Iterator<Item = &'static str> {
        let kept = self.columns().filter(move |(_, cell)| keep(cell));
        kept.map(|(capability, _)| capability.name)
    }

    fn participation(&self, keep: fn(&Posture) -> bool) -> Participation {
        let kept = self.columns().filter(|(_, cell)| keep(cell));
        let furthest = kept.map(|(capability, _)| capability.participation).max();
        furthest.unwrap_or(Participation::None)
    }
}

fn is_granted(posture: &Posture) -> bool {
    *posture == Posture::Granted
}

/// A granted capability that requires a withheld one. Whoever refused that one refuses it too.
fn find_useless(matrix: &'static Matrix, cells: &[Posture]) -> Option<(usize, Posture)> {
    for (column, cell) in cells.iter().enumerate() {
        if !is_granted(cell) {
            continue;
        }
        for (name, needed) in required(matrix, column) {
            if let Posture::Withheld { by, .. } = &cells[needed] {
                let refusal = Posture::Withheld {
                    by: by.clone(),
                    reason: format!("it requires `{name}`, which was withheld").into(),
                };
                return Some((column, refusal));
            }
        }
    }
    None
}

/// Who withheld a capability, and why. `Display` is safe to print on a terminal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Denial<'a> {
    by: &'a str,
    reason: &'a str,
}

impl<'a> Denial<'a> {
    /// Who refused: an authorizer's name, or a policy's file.
    pub fn by(&self) -> &'a str {
        self.by
    }

    /// The reason for the refusal.
    pub fn reason(&self) -> &'a str {
        self.reason
    }
}

impl fmt::Display for Denial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by = Printable(self.by);
        let reason = Printable(self.reason);
        write!(f, "refused by {by}: {reason}")
    }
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
            .field("kept", &self.kept().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
