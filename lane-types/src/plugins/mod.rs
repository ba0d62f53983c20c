#![doc = include_str!("manual.md")]

mod assemble;
mod authorizer;
mod diagnostics;
mod doctor;
mod grant;
mod input;
mod load;
mod manifest;
mod manifest_lane;
mod policy;

pub use assemble::{AssembleError, Assembled};
pub use authorizer::{Authorizer, Request, Verdict};
pub use diagnostics::{Diagnostic, Problem, Suggestion};
pub use doctor::Report;
pub use grant::{Denial, Grant};
pub use input::{LanesBlock, Source};
pub use load::Plugins;
pub use manifest::Manifest;
pub use policy::Policy;
