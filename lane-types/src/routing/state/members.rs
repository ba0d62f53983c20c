//! A person or a harness, and a space that they are members of.

use std::collections::BTreeSet;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::table::{Key, Row};
use super::{AnswerQueue, Run};
use crate::routing::event::{ActorKind, Autonomy};
use crate::routing::{ParticipantId, SpaceId, Usd};

/// A person or a harness. A transient child is part of its lane instead.
#[derive(Debug, Clone)]
pub(crate) struct Participant {
    pub(crate) id: ParticipantId,
    pub(crate) name: Option<String>,
    pub(crate) harness: Option<Profile>,
    /// A removed harness stays, for its runs to name, until the last of them is forgotten.
    pub(crate) removed: bool,
    /// The runs that it drives.
    pub(crate) runs: BTreeSet<Key<Run>>,
    /// The spaces that it is in.
    pub(crate) spaces: BTreeSet<Key<Space>>,
    /// The answer to the event that added it.
    pub(crate) answers: AnswerQueue,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(crate) owner: ParticipantId,
    pub(crate) autonomy: Autonomy,
    pub(crate) budget_usd: Option<Usd>,
}

#[derive(Debug, Clone)]
pub(crate) struct Space {
    pub(crate) info: SpaceInfo,
    pub(crate) members: BTreeSet<Key<Participant>>,
    /// The runs that live here or are linked here.
    pub(crate) runs: BTreeSet<Key<Run>>,
    /// The answer to the event that opened it.
    pub(crate) answers: AnswerQueue,
}

/// The part of a space that refers to nothing else.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SpaceInfo {
    pub(crate) id: SpaceId,
    pub(crate) kind: SpaceKind,
    pub(crate) title: Option<String>,
    pub(crate) opened_by: Option<ParticipantId>,
    /// Whether the router opened it, with an id made from a task's.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) minted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SpaceKind {
    Group,
    Direct,
    /// Opened for a child, and dropped with its last lane. No unrouted run lives in one.
    Transient,
    /// Dropped with its last run. It keeps its members, who may still deliver and report usage.
    Closed,
}

impl Row for Participant {
    type Id = ParticipantId;

    fn id(&self) -> &ParticipantId {
        &self.id
    }
}

impl Row for Space {
    type Id = SpaceId;

    fn id(&self) -> &SpaceId {
        &self.info.id
    }
}

impl Participant {
    pub(crate) fn new(id: ParticipantId, name: Option<String>, harness: Option<Profile>) -> Self {
        Self {
            id,
            name,
            harness,
            removed: false,
            runs: BTreeSet::new(),
            spaces: BTreeSet::new(),
            answers: AnswerQueue::default(),
        }
    }

    pub(crate) fn kind(&self) -> ActorKind {
        match self.harness {
            Some(_) => ActorKind::Harness,
            None => ActorKind::Person,
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }
}

impl Space {
    pub(crate) fn is_closed(&self) -> bool {
        self.info.kind == SpaceKind::Closed
    }
}
