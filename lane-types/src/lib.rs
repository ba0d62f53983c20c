//! Makes a forgotten capability in one lane of an agent engine a build error.

#![no_std]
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

#[cfg(feature = "durability")]
pub mod durability;
#[cfg(feature = "plugins")]
pub mod plugins;
#[cfg(feature = "report")]
pub mod report;
#[cfg(feature = "routing")]
pub mod routing;

pub use assembly::{Assembly, Capabilities, Held, ResumeHandle};
pub use identity::{InvalidLaneId, LaneId, TurnLane};
pub use table::{
    Capability, Lane, Matrix, Participation, PluginCell, PluginRow, Posture, ResumeAuthority,
};
