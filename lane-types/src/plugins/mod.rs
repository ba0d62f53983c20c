//! Lanes from plugins' manifests: checked at load, granted by the host, run like any other.
//!
//! This is a weaker guarantee than a builtin lane has. The compiler never sees a manifest, so a
//! forgotten capability is no build error: the lane holds nothing there, and the report says so.
//!
//! 1. [`Plugins::load`] checks each [`Manifest`] against the engine's `MATRIX`.
//! 2. [`Plugins::grant`] asks each [`Authorizer`], such as a [`Policy`], and gives a [`Report`].
//! 3. [`Grant::assemble`] turns a lane of that report into an [`Assembly`](crate::Assembly).

mod assemble;
mod authorizer;
mod diagnostics;
mod doctor;
mod grant;
mod input;
mod load;
mod manifest;
mod policy;
mod wishes;

pub use assemble::{AssembleError, Assembled};
pub use authorizer::{Authorizer, Request, Verdict};
pub use diagnostics::{Diagnostic, Problem, Suggestion};
pub use doctor::Report;
pub use grant::{Denial, Grant};
pub use input::{LanesBlock, Source};
pub use load::Plugins;
pub use manifest::Manifest;
pub use policy::Policy;
