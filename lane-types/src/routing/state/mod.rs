//! What the router knows, and the indexes that it keeps in step. The rules are in `router`.

mod directory;
mod index;
mod memory;
mod run;
mod runs;
mod table;

pub(crate) use directory::{Directory, Participant, Profile, Room, Space, SpaceKind};
pub(crate) use memory::{Answer, Keep, Memo, Memory, Remembered, Token};
pub(crate) use run::{ChildTerms, Lane, Phase, Progress, Run, Terms};
pub(crate) use runs::Runs;
pub(crate) use table::Key;
