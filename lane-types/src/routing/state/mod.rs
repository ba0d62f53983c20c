//! What the router knows, and the indexes that it keeps in step. The rules are in `router`.

mod directory;
mod memory;
mod run;
mod runs;
mod table;

pub(crate) use directory::{Directory, Participant, Profile, Room, Space, SpaceKind};
pub(crate) use memory::{Answer, Keep, Memo, Memory, Token};
pub(crate) use run::{ChildTerms, Lane, Phase, Progress, Run, Terms};
pub(crate) use runs::Runs;
pub(crate) use table::Key;

/// No map is ever walked in its own order, so its random seed cannot show in a result.
type HashMap<K, V> = std::collections::HashMap<K, V>;
