//! The open set of lanes: the engine's own and its plugins'.

use core::fmt;

use super::LaneId;

/// The lane that a turn runs on: one of the engine's enum `B`, or one from a plugin.
///
/// Its JSON is `{"builtin":"fleet_worker"}` or `{"plugin":"acme.review"}`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum TurnLane<B> {
    /// A lane of the declaration, checked by the compiler.
    Builtin(B),
    /// A lane from a plugin's manifest, checked at load, or one that `external` started.
    Plugin(LaneId),
}

impl<B: fmt::Display> fmt::Display for TurnLane<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(lane) => lane.fmt(f),
            Self::Plugin(id) => id.fmt(f),
        }
    }
}
