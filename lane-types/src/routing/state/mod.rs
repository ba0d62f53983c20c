//! What the router knows, and the indexes that it keeps in step. The rules are in `router`.

mod answers;
mod directory;
mod members;
mod run;
mod runs;
mod table;

pub(crate) use answers::{Answer, AnswerQueue, Answers, Entry, Label};
pub(crate) use directory::Directory;
pub(crate) use members::{Participant, Profile, Space, SpaceInfo, SpaceKind};
pub(crate) use run::{ChildInfo, Lane, LaneInfo, Pause, Phase, Run};
pub(crate) use runs::Runs;
pub(crate) use table::Key;
