//! What generated code calls. None of it is public API.
//!
//! It lives here, compiled once, so that each declaration emits as little as it can.

mod cell;
mod handle;
mod lanes_enum;
mod seal;
mod slot;
mod witness;

pub use core::marker::Sized;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, str, usize};
pub use core::result::Result;

pub use cell::*;
pub use handle::*;
pub use lanes_enum::*;
pub use seal::*;
pub use slot::*;
pub use witness::*;

pub use crate::assembly::{open, refuse};
pub use crate::authority::{Own, Parent, Redispatch};
pub use crate::table::declared::*;
pub use crate::{
    Assembly, Capabilities, Effect, Held, Kind, Lane, LaneType, Matrix, Participation, Posture,
    Presence, Ready, ResolveError, ResumeAuthority, ResumeHandle, UnknownLane,
};

/// Implemented for each capabilities struct, so that a `Default` impl anywhere is a conflict.
/// Its name is all that rustc's message can say.
pub trait CapabilitiesMayNotImplementDefault {}

impl<T: Default> CapabilitiesMayNotImplementDefault for T {}

/// Declares a trait that nothing implements: a bound on it fails with these words.
macro_rules! refusal {
    ($name:ident $(<$param:ident>)?, $message:literal, $label:literal $(, $note:literal)?) => {
        #[doc = $message]
        #[diagnostic::on_unimplemented(message = $message, label = $label $(, note = $note)?)]
        pub trait $name $(<$param>)? {}
    };
}
use refusal;

pub use crate::__lane_items as items;

/// Holds items that `cfg` may remove, so that rustc does not parse them first.
#[doc(hidden)]
#[macro_export]
macro_rules! __lane_items {
    ($($items:tt)*) => { $($items)* };
}
