//! What generated code calls. None of it is public API.
//!
//! It lives here, compiled once, so that each declaration emits as little as it can.

mod emptying;
mod fixture;
mod lanes_enum;
mod merge;
mod row;
mod seal;

pub use alloc::boxed::Box;
pub use core::fmt;
pub use core::future::Future;
pub use core::marker::{PhantomData, Sized};
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, str, u32, usize};
pub use core::result::Result::{self, Err, Ok};

pub use emptying::{Emptiable, IS_EMPTIED_FROM_OUTSIDE, RERUN_ENVIRONMENT};
pub use fixture::*;
pub use lanes_enum::*;
pub use merge::*;
pub use row::*;
pub use seal::*;

pub use lane_macros::require_witnesses;

pub use crate::assembly::{
    Builtin, ByDisplay, ChooseNames, Field, LaneNames, NoDisplay, Place, Probe, at_depth,
    call_site, child_depth, fork_error, no_site, site_result, tightening,
};
pub use crate::authority::{Own, Parent, Redispatch};
pub use crate::table::declared::*;
pub use crate::{
    AnyLane, Assembly, Capabilities, Capability, Cell, Effect, ExternalLane, ForkError, Held, Kind,
    Lane, LaneId, Matrix, MutableFields, Participation, Posture, Presence, Ready, ResolveError,
    ResumeAuthority, ResumeHandle, Tighten, UnknownLane,
};
pub use crate::{cell::*, declaration::*, handle::*, witnesses::*};
