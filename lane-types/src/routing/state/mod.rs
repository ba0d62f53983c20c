//! What the router knows, and the indexes that it keeps in step. The rules are in `router`.

mod answers;
mod directory;
mod index;
mod members;
mod run;
mod runs;
mod table;

pub(crate) use answers::{Answer, Answers, Entry, Label, Window};
pub(crate) use directory::Directory;
pub(crate) use members::{Participant, Profile, Room, Space, SpaceKind};
pub(crate) use run::{ChildTerms, Lane, Phase, Run, Terms};
pub(crate) use runs::Runs;
pub(crate) use table::Key;
