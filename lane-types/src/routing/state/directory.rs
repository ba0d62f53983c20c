//! Who exists, and which spaces they are in.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;

use super::table::{Key, Table, remove_and_shrink};
use super::{AnswerQueue, Participant, Profile, Run, Space, SpaceInfo, SpaceKind};
use crate::routing::event::{Actor, ActorKind};
use crate::routing::{ParticipantId, Refusal, SpaceId, limits};

#[derive(Debug, Clone, Default)]
pub(crate) struct Directory {
    participants: Table<Participant>,
    spaces: Table<Space>,
    /// The direct spaces that each person and harness share.
    direct: HashMap<Pair, BTreeSet<Key<Space>>>,
}

/// A person and a harness.
type Pair = (Key<Participant>, Key<Participant>);

/// Looking up, and checking a change.
impl Directory {
    pub(crate) fn participants(&self) -> &Table<Participant> {
        &self.participants
    }

    pub(crate) fn spaces(&self) -> &Table<Space> {
        &self.spaces
    }

    pub(crate) fn find_any(&self, id: &str) -> Option<Key<Participant>> {
        self.participants.find(id).filter(|&key| !self[key].removed)
    }

    pub(crate) fn find(&self, kind: ActorKind, id: &str) -> Option<Key<Participant>> {
        self.find_any(id).filter(|&key| self[key].kind() == kind)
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
        self.find_any(id)
            .ok_or_else(|| Refusal::UnknownParticipant {
                participant_id: id.clone(),
            })
    }

    pub(crate) fn space(&self, id: &SpaceId) -> Result<Key<Space>, Refusal> {
        self.spaces.find(id).ok_or_else(|| Refusal::UnknownSpace {
            space_id: id.clone(),
        })
    }

    pub(crate) fn open_space(&self, id: &SpaceId) -> Result<Key<Space>, Refusal> {
        let space = self.space(id)?;
        if self[space].is_closed() {
            return Err(Refusal::SpaceClosed {
                space_id: id.clone(),
            });
        }
        Ok(space)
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
        self.direct.get(&(person, harness))?.first().copied()
    }

    pub(crate) fn check_add(
        &self,
        id: &ParticipantId,
        profile: Option<&Profile>,
    ) -> Result<(), Refusal> {
        if self.participants.find(id).is_some() {
            let participant_id = id.clone();
            return Err(Refusal::ParticipantExists { participant_id });
        }
        if let Some(profile) = profile {
            self.actor(ActorKind::Person, &profile.owner)?;
        }
        Ok(())
    }

    /// Gives the members of a space that may open.
    pub(crate) fn check_open(
        &self,
        info: &SpaceInfo,
        members: &[ParticipantId],
    ) -> Result<BTreeSet<Key<Participant>>, Refusal> {
        if self.spaces.find(&info.id).is_some() {
            return Err(Refusal::SpaceExists {
                space_id: info.id.clone(),
            });
        }
        let members = members.iter().map(|id| self.participant(id));
        let members: BTreeSet<_> = members.collect::<Result<_, _>>()?;
        if info.kind == SpaceKind::Direct && members.len() > limits::DIRECT_MEMBERS {
            return Err(Refusal::TooManyMembers);
        }
        Ok(members)
    }

    pub(crate) fn check_join(
        &self,
        space: Key<Space>,
        who: Key<Participant>,
    ) -> Result<(), Refusal> {
        let Space { info, members, .. } = &self[space];
        let full = info.kind == SpaceKind::Direct && members.len() == limits::DIRECT_MEMBERS;
        if full && !members.contains(&who) {
            return Err(Refusal::TooManyMembers);
        }
        Ok(())
    }
}

/// Making a change that has been checked.
impl Directory {
    pub(crate) fn add(&mut self, participant: Participant) -> Key<Participant> {
        self.participants.insert(participant)
    }

    pub(crate) fn remove(&mut self, harness: Key<Participant>) {
        while let Some(&space) = self[harness].spaces.first() {
            self.leave(space, harness);
        }
        self[harness].removed = true;
        self.drop_participant_if_unused(harness);
    }

    pub(crate) fn open(
        &mut self,
        info: SpaceInfo,
        members: BTreeSet<Key<Participant>>,
    ) -> Key<Space> {
        let space = self.spaces.insert(Space {
            info,
            members,
            runs: BTreeSet::new(),
            answers: AnswerQueue::default(),
        });
        for &member in &self.spaces[space].members {
            self.participants[member].spaces.insert(space);
        }
        self.index_direct(space);
        space
    }

    pub(crate) fn close(&mut self, space: Key<Space>) {
        self.unindex_direct(space);
        self[space].info.kind = SpaceKind::Closed;
        self.drop_space_if_unused(space);
    }

    pub(crate) fn join(&mut self, space: Key<Space>, who: Key<Participant>) {
        self.make_lasting(space);
        self[space].members.insert(who);
        self[who].spaces.insert(space);
        self.index_direct(space);
    }

    pub(crate) fn leave(&mut self, space: Key<Space>, who: Key<Participant>) {
        self.unindex_direct(space);
        self[space].members.remove(&who);
        self[who].spaces.remove(&space);
        self.index_direct(space);
    }

    /// Lists a run with its harness and in its spaces.
    pub(super) fn list(&mut self, key: Key<Run>, run: &Run) {
        self[run.harness].runs.insert(key);
        for space in run.spaces() {
            self[space].runs.insert(key);
        }
        if run.lane.is_none() {
            self.make_lasting(run.space);
        }
    }

    pub(super) fn unlist(&mut self, key: Key<Run>, run: &Run) {
        for space in run.spaces() {
            self[space].runs.remove(&key);
            self.drop_space_if_unused(space);
        }
        self[run.harness].runs.remove(&key);
        self.drop_participant_if_unused(run.harness);
    }

    /// Makes a space outlast the child that it was opened for.
    fn make_lasting(&mut self, space: Key<Space>) {
        let kind = &mut self[space].info.kind;
        if *kind == SpaceKind::Transient {
            *kind = SpaceKind::Group;
        }
    }

    fn drop_participant_if_unused(&mut self, key: Key<Participant>) {
        if self[key].removed && self[key].runs.is_empty() {
            self.participants.remove(key);
        }
    }

    fn drop_space_if_unused(&mut self, key: Key<Space>) {
        let Space { info, runs, .. } = &self[key];
        if matches!(info.kind, SpaceKind::Transient | SpaceKind::Closed) && runs.is_empty() {
            for member in self.spaces.remove(key).members {
                self[member].spaces.remove(&key);
            }
        }
    }

    fn index_direct(&mut self, space: Key<Space>) {
        for pair in self.direct_pairs(space) {
            let shared = self.direct.entry(pair).or_default();
            shared.insert(space);
        }
    }

    fn unindex_direct(&mut self, space: Key<Space>) {
        for pair in self.direct_pairs(space) {
            let shared = self.direct.entry(pair).or_default();
            shared.remove(&space);
            if shared.is_empty() {
                remove_and_shrink(&mut self.direct, &pair);
            }
        }
    }

    fn direct_pairs(&self, space: Key<Space>) -> Vec<Pair> {
        let Space { info, members, .. } = &self[space];
        if info.kind != SpaceKind::Direct {
            return Vec::new();
        }
        let of_kind = |kind| {
            members
                .iter()
                .filter(move |&&member| self[member].kind() == kind)
        };
        let mut pairs = Vec::new();
        for &person in of_kind(ActorKind::Person) {
            for &harness in of_kind(ActorKind::Harness) {
                pairs.push((person, harness));
            }
        }
        pairs
    }
}

impl Index<Key<Participant>> for Directory {
    type Output = Participant;

    fn index(&self, key: Key<Participant>) -> &Participant {
        &self.participants[key]
    }
}

impl IndexMut<Key<Participant>> for Directory {
    fn index_mut(&mut self, key: Key<Participant>) -> &mut Participant {
        &mut self.participants[key]
    }
}

impl Index<Key<Space>> for Directory {
    type Output = Space;

    fn index(&self, key: Key<Space>) -> &Space {
        &self.spaces[key]
    }
}

impl IndexMut<Key<Space>> for Directory {
    fn index_mut(&mut self, key: Key<Space>) -> &mut Space {
        &mut self.spaces[key]
    }
}
