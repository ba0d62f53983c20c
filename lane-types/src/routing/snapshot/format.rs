//! Version 1 of the stored form. A change here, or to a type that it holds, needs a new version.

use std::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::routing::event::FlattenReason;
use crate::routing::state::{Memo, Participant, Progress, Room, Terms};
use crate::routing::{ParticipantId, RunId, Settings, SpaceId};

/// Each list is oldest first, and an entry refers only to what comes before it.
#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    pub(super) settings: Settings,
    pub(super) participants: Vec<Participant>,
    pub(super) spaces: Vec<SavedSpace>,
    pub(super) runs: Vec<SavedRun>,
    pub(super) lasting_keys: Vec<Memo>,
    pub(super) recent_keys: Vec<Memo>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSpace {
    pub(super) room: Room,
    pub(super) members: Vec<ParticipantId>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRun {
    pub(super) id: RunId,
    pub(super) harness: ParticipantId,
    pub(super) space: SpaceId,
    pub(super) lane: Option<SavedLane>,
    pub(super) progress: Progress,
    pub(super) answers: Vec<(Memo, SavedAnswer)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLane {
    pub(super) terms: Terms,
    pub(super) lead: RunId,
    pub(super) person: ParticipantId,
    pub(super) sent_from: SpaceId,
    pub(super) also_linked: Option<SpaceId>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedAnswer {
    Accepted,
    /// It opened the lane that it is saved with.
    Opened,
    Flattened(FlattenReason),
}
