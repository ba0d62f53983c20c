//! Makes a forgotten capability in one lane of an agent engine a build error.
//!
//! An engine has one turn loop and assembles it in many *lanes*: the lead, a sub-session, a fleet
//! worker. Each has its own optional capabilities, and a forgotten one looks just like a deliberate
//! omission. Start at [`lane_matrix`], which makes every lane decide every capability and holds each
//! assembly site to that decision.
//!
//! | To | See |
//! |---|---|
//! | declare the lanes and get their builders | [`lane_matrix`] |
//! | write the loop | [`Assembly`], [`Held`], [`TurnLane`] |
//! | read the decisions as data | [`Matrix`], [`Posture`] |
//! | require a test for each cell | [`require_witnesses!`], [`witness`] |
//!
//! # Features
//!
//! With none, the crate is `no_std` with `alloc`. All but `serde` need `std`, and add the module of
//! their name.
//!
//! | Feature | Adds |
//! |---|---|
//! | `durability` | Resume points and terminal frames that outlive any exit |
//! | `plugins` | Lanes from a plugin's manifest, checked at load and granted by policy |
//! | `postgres` | `durability`, with a store in PostgreSQL for workers on many machines |
//! | `report` | The table as text, Markdown, JSON, a page and a diff |
//! | `routing` | An I/O-free router for runs that a lead hands to a specialist |
//! | `serde` | `Serialize` and `Deserialize` for the types that name a lane |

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
#[path = "private/handle.rs"]
pub mod handle;
#[path = "private/site.rs"]
mod site;
#[doc(hidden)]
#[path = "private/value.rs"]
pub mod value;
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
    ResumeHandle,
};
pub use identity::{AnyLane, InvalidLaneId, LaneId, LaneType, TurnLane, UnknownLane, authority};
pub use lane_macros::{lane_matrix, require_witnesses, witness};
pub use table::{
    Capability, Cell, Effect, Kind, Lane, Matrix, Origin, Parents, Participation, Posture,
    Presence, ResumeAuthority,
};
