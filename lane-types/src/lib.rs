//! Makes a forgotten capability in one lane of an agent engine a build error.

#![no_std]
#![expect(
    clippy::inline_always,
    reason = "out of line, each module costs every user's debug build a codegen unit"
)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(
    feature = "durability",
    feature = "plugins",
    feature = "report",
    feature = "routing"
))]
extern crate std;

mod assembly;
mod identity;
#[cfg(any(
    feature = "durability",
    feature = "plugins",
    feature = "report",
    feature = "routing"
))]
mod printable;
mod table;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

#[cfg(feature = "durability")]
pub mod durability;
#[cfg(feature = "plugins")]
pub mod plugins;
#[cfg(feature = "report")]
pub mod report;
#[cfg(feature = "routing")]
pub mod routing;

pub use assembly::{Assembly, Capabilities, Held, Ready, ResolveError, ResumeHandle};
pub use identity::{InvalidLaneId, LaneId, TurnLane, UnknownLane};
pub use lane_macros::{lane_matrix, require_witnesses, witness};
pub use table::{
    Capability, Lane, Matrix, Participation, PluginCell, PluginRow, Posture, ResumeAuthority,
};
