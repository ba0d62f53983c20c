//! Who exists, and which spaces they are in.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::{string::String, vec::Vec};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Run;
use super::table::{Age, Key, Row, Table};
use crate::routing::event::{Actor, ActorKind, Autonomy};
use crate::routing::{ParticipantId, Refusal, SpaceId, Usd, limits};

#[derive(Debug, Clone, Default)]
pub(crate) struct Directory {
    participants: Table<Participant>,
    spaces: Table<Space>,
    /// The direct spaces that each person and harness share.
    direct: HashMap<Pair, BTreeMap<Age, Key<Space>>>,
}

type Pair = (Key<Participant>, Key<Participant>);

/// A person or a harness. A transient child is part of its lane instead.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Participant {
    pub(crate) id: ParticipantId,
    pub(crate) name: Option<String>,
    pub(crate) harness: Option<Profile>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(crate) owner: ParticipantId,
    pub(crate) autonomy: Autonomy,
    pub(crate) budget_usd: Option<Usd>,
}

#[derive(Debug, Clone)]
pub(crate) struct Space {
    pub(crate) room: Room,
    pub(crate) members: BTreeSet<Key<Participant>>,
    /// The lanes that live here or are linked here.
    pub(crate) lanes: BTreeMap<Age, Key<Run>>,
}

/// The part of a space that refers to nothing else.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Room {
    pub(crate) id: SpaceId,
    pub(crate) kind: SpaceKind,
    pub(crate) title: Option<String>,
    pub(crate) opened_by: Option<ParticipantId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SpaceKind {
    Group,
    Direct,
    /// Opened for a child, and dropped with its last lane. No unrouted run lives in one.
    Transient,
}

impl Row for Participant {
    type Id = str;

    fn id(&self) -> &str {
        &self.id
    }
}

impl Row for Space {
    type Id = str;

    fn id(&self) -> &str {
        &self.room.id
    }
}

impl Participant {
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

impl Directory {
    pub(crate) fn participants(&self) -> &Table<Participant> {
        &self.participants
    }

    pub(crate) fn spaces(&self) -> &Table<Space> {
        &self.spaces
    }

    pub(crate) fn find(&self, kind: ActorKind, id: &str) -> Option<Key<Participant>> {
        let found = self.participants.find(id);
        found.filter(|&key| self[key].kind() == kind)
    }

    pub(crate) fn actor(
        &self,
        kind: ActorKind,
        id: &ParticipantId,
    ) -> Result<Key<Participant>, Refusal> {
        self.find(kind, id).ok_or_else(|| Refusal::UnknownActor {
            actor: Actor {
                kind,
                id: id.clone(),
            },
        })
    }

    pub(crate) fn participant(&self, id: &ParticipantId) -> Result<Key<Participant>, Refusal> {
        self.participants
            .find(id)
            .ok_or_else(|| Refusal::UnknownParticipant {
                participant_id: id.clone(),
            })
    }

    pub(crate) fn space(&self, id: &SpaceId) -> Result<Key<Space>, Refusal> {
        self.spaces.find(id).ok_or_else(|| Refusal::UnknownSpace {
            space_id: id.clone(),
        })
    }

    pub(crate) fn profile(&self, harness: Key<Participant>) -> &Profile {
        self[harness]
            .harness
            .as_ref()
            .expect("only a harness drives a run")
    }

    pub(crate) fn is_in(&self, participant: Key<Participant>, space: Key<Space>) -> bool {
        self[space].members.contains(&participant)
    }

    /// The oldest direct space that holds both.
    pub(crate) fn direct_space(
        &self,
        person: Key<Participant>,
        harness: Key<Participant>,
    ) -> Option<Key<Space>> {
        self.direct
            .get(&(person, harness))?
            .values()
            .next()
            .copied()
    }

    pub(crate) fn add(&mut self, participant: Participant) -> Result<(), Refusal> {
        if self.participants.find(&participant.id).is_some() {
            let participant_id = participant.id;
            return Err(Refusal::ParticipantExists { participant_id });
        }
        if let Some(profile) = &participant.harness {
            self.actor(ActorKind::Person, &profile.owner)?;
        }
        self.participants.insert(participant);
        Ok(())
    }

    pub(crate) fn open(
        &mut self,
        room: Room,
        members: &[ParticipantId],
    ) -> Result<Key<Space>, Refusal> {
        if self.spaces.find(&room.id).is_some() {
            return Err(Refusal::SpaceExists { space_id: room.id });
        }
        let members = members.iter().map(|id| self.participant(id));
        let members: BTreeSet<_> = members.collect::<Result<_, _>>()?;
        if room.kind == SpaceKind::Direct && members.len() > limits::DIRECT_MEMBERS {
            return Err(Refusal::TooManyMembers);
        }

        let lanes = BTreeMap::new();
        let space = self.spaces.insert(Space {
            room,
            members,
            lanes,
        });
        self.index_direct(space);
        Ok(space)
    }

    pub(crate) fn join(&mut self, space: Key<Space>, who: Key<Participant>) -> Result<(), Refusal> {
        let Space { room, members, .. } = &self[space];
        let full = room.kind == SpaceKind::Direct && members.len() == limits::DIRECT_MEMBERS;
        if full && !members.contains(&who) {
            return Err(Refusal::TooManyMembers);
        }
        self.keep(space);
        self.spaces[space].members.insert(who);
        self.index_direct(space);
        Ok(())
    }

    pub(crate) fn leave(&mut self, space: Key<Space>, who: Key<Participant>) {
        for pair in self.direct_pairs(space) {
            if pair.0 == who || pair.1 == who {
                self.direct
                    .entry(pair)
                    .or_default()
                    .remove(&self.spaces.age(space));
            }
        }
        self.spaces[space].members.remove(&who);
    }

    /// Makes a space outlast the child that it was opened for.
    pub(crate) fn keep(&mut self, space: Key<Space>) {
        let kind = &mut self.spaces[space].room.kind;
        if *kind == SpaceKind::Transient {
            *kind = SpaceKind::Group;
        }
    }

    pub(crate) fn show(&mut self, age: Age, lane: Key<Run>, space: Key<Space>) {
        self.spaces[space].lanes.insert(age, lane);
    }

    pub(crate) fn hide(&mut self, lane: Age, space: Key<Space>) {
        let Space { room, lanes, .. } = &mut self.spaces[space];
        lanes.remove(&lane);
        if room.kind == SpaceKind::Transient && lanes.is_empty() {
            self.spaces.remove(space);
        }
    }

    fn index_direct(&mut self, space: Key<Space>) {
        for pair in self.direct_pairs(space) {
            self.direct
                .entry(pair)
                .or_default()
                .insert(self.spaces.age(space), space);
        }
    }

    fn direct_pairs(&self, space: Key<Space>) -> Vec<Pair> {
        let Space { room, members, .. } = &self[space];
        if room.kind != SpaceKind::Direct {
            return Vec::new();
        }
        let all = |kind| {
            members
                .iter()
                .copied()
                .filter(move |&key| self[key].kind() == kind)
        };
        all(ActorKind::Person)
            .flat_map(|person| all(ActorKind::Harness).map(move |harness| (person, harness)))
            .collect()
    }
}

impl Index<Key<Participant>> for Directory {
    type Output = Participant;

    fn index(&self, key: Key<Participant>) -> &Participant {
        &self.participants[key]
    }
}

impl Index<Key<Space>> for Directory {
    type Output = Space;

    fn index(&self, key: Key<Space>) -> &Space {
        &self.spaces[key]
    }
}
