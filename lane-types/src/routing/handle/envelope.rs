//! What a handle puts around each of its events.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

use crate::routing::event::{Actor, Body, Event};
use crate::routing::{ParticipantId, RunId, SpaceId};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Envelope {
    pub(super) harness: ParticipantId,
    pub(super) space_id: SpaceId,
    pub(super) run_id: RunId,
}

impl Envelope {
    /// The key is random, because a counter would start again when the harness does.
    pub(super) fn event(&self, body: Body) -> Event {
        let random = RandomState::new().hash_one(&self.run_id);
        Event::new(Actor::harness(self.harness.clone()), body)
            .in_space(self.space_id.clone())
            .on_run(self.run_id.clone())
            .with_key(format!("{random:016x}"))
    }
}
