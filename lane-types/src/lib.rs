#![doc = include_str!("manual/front.md")]
#![cfg_attr(
    not(any(
        feature = "durability",
        feature = "plugins",
        feature = "report",
        feature = "routing"
    )),
    no_std
)]
#![expect(
    clippy::inline_always,
    reason = "out of line, each module costs every user's debug build a codegen unit"
)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

mod assembly;
mod identity;
#[cfg(any(feature = "report", feature = "routing"))]
mod json_number;
#[cfg(any(feature = "report", feature = "routing"))]
mod json_version;
#[cfg(any(doc, doctest))]
#[cfg_attr(docsrs, doc(auto_cfg = false))]
pub mod manual;
#[cfg(any(
    feature = "durability",
    feature = "plugins",
    feature = "report",
    feature = "routing"
))]
mod printable;
mod table;

// These are a part of `__private`. rustc's errors name an item by the first module that has it.
#[doc(hidden)]
#[path = "private/cell.rs"]
pub mod cell;
#[doc(hidden)]
#[path = "private/declaration.rs"]
pub mod declaration;
#[doc(hidden)]
#[path = "private/handle.rs"]
pub mod handle;
#[path = "private/site.rs"]
mod site;
#[doc(hidden)]
#[path = "private/witness.rs"]
pub mod witnesses;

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

pub use assembly::{
    Assembly, Capabilities, EraseLane, ForkError, Held, MutableFields, Ready, ResolveError,
    ResumeHandle, Tighten,
};
pub use identity::{
    AnyLane, ExternalLane, InvalidLaneId, LaneId, LaneType, TurnLane, UnknownLane, authority,
};
pub use lane_macros::{lane_matrix, require_witnesses, witness};
pub use table::{
    Capability, Cell, Effect, Kind, Lane, Matrix, Origin, Parents, Participation, Posture,
    Presence, ResumeAuthority,
};
