//! Who may act on which run, and in which space.

use super::Router;
use crate::routing::event::{ActorKind, Event};
use crate::routing::state::{Key, Participant, Run, Space};
use crate::routing::{Refusal, RunId, SpaceId};

impl Router {
    pub(super) fn sender(&self, event: &Event) -> Result<Key<Participant>, Refusal> {
        self.directory.actor(event.actor.kind, &event.actor.id)
    }

    pub(super) fn named_run(&self, event: &Event) -> Result<Key<Run>, Refusal> {
        let id = run_id(event)?;
        let unknown = || Refusal::UnknownRun { run_id: id.clone() };
        self.runs.find(id).ok_or_else(unknown)
    }

    /// The run that a harness drives, and the space that it acts in.
    pub(super) fn own_run(&self, event: &Event) -> Result<(Key<Run>, Key<Space>), Refusal> {
        let named = self.named_run(event);
        // Comparing ids is quicker than finding the sender, which only a refusal needs.
        let key = match named {
            Ok(key) if self.drives(event, key) => key,
            _ => {
                // An unknown sender is reported first, and then an unknown run.
                self.sender(event)?;
                let run_id = self.runs[named?].id.clone();
                return Err(Refusal::NotOwnRun { run_id });
            }
        };
        let run = &self.runs[key];
        let space = match &event.space_id {
            Some(id) if *id != self.directory[run.space].info.id => {
                self.directory.open_space(id)?
            }
            _ => run.space,
        };
        if !self.may_act_in(run, space) {
            return Err(self.not_in(space));
        }
        Ok((key, space))
    }

    /// Whether a harness's event comes from the one that drives `run`.
    pub(super) fn drives(&self, event: &Event, run: Key<Run>) -> bool {
        let harness = &self.directory[self.runs[run].harness];
        harness.id == event.actor.id && !harness.removed
    }

    /// The live run that an event names: a harness's own, one that a person can see, or any for the
    /// system.
    pub(super) fn live_run(&self, event: &Event) -> Result<Key<Run>, Refusal> {
        let run = match event.actor.kind {
            ActorKind::Harness => {
                let (run, _space) = self.own_run(event)?;
                run
            }
            ActorKind::Person => self.visible_run(event)?,
            ActorKind::System => self.named_run(event)?,
        };
        self.live(run)
    }

    /// Whether a run's harness is in `space`, or drives a child that is.
    pub(super) fn may_act_in(&self, run: &Run, space: Key<Space>) -> bool {
        (run.space == space && run.child().is_some()) || self.directory.is_in(run.harness, space)
    }

    /// The run that a person can see, in its own space or on a route card.
    pub(super) fn visible_run(&self, event: &Event) -> Result<Key<Run>, Refusal> {
        let person = self.sender(event)?;
        let key = self.named_run(event)?;
        if !self.can_see(person, &self.runs[key]) {
            let run_id = self.runs[key].id.clone();
            return Err(Refusal::OutOfSight { run_id });
        }
        Ok(key)
    }

    /// The named run, if the actor may answer its asks from the card of a lane above it.
    ///
    /// The actor must be a person who can see that lane. And that lane, the asking one or one between
    /// them must be working for this person.
    pub(super) fn asked_from_above(&self, event: &Event) -> Option<Key<Run>> {
        if event.actor.kind != ActorKind::Person {
            return None;
        }
        let person = self.sender(event).ok()?;
        let key = self.named_run(event).ok()?;
        let mut is_for_them = false;
        for run in self.runs.upwards(&self.runs[key]) {
            is_for_them |= run.lane.as_ref()?.person == person;
            if is_for_them && self.can_see(person, run) {
                return Some(key);
            }
        }
        None
    }

    fn can_see(&self, person: Key<Participant>, run: &Run) -> bool {
        run.spaces()
            .any(|space| self.directory.is_in(person, space))
    }

    /// Checks that the sender leads the lane `key`. A lead may speak of its lane in any space that
    /// shows the lane, even one that the lead is not a member of.
    pub(super) fn check_lead(&self, event: &Event, key: Key<Run>) -> Result<(), Refusal> {
        let harness = self.sender(event)?;
        let run = &self.runs[key];
        let lead_harness = run.lead().map(|lead| self.runs[lead].harness);
        if lead_harness != Some(harness) {
            let run_id = run.id.clone();
            return Err(Refusal::NotLead { run_id });
        }
        if let Some(id) = &event.space_id {
            let space = self.directory.space(id)?;
            if !run.spaces().any(|shown| shown == space) && !self.directory.is_in(harness, space) {
                return Err(self.not_in(space));
            }
        }
        Ok(())
    }

    /// Gives `key` back, or refuses if the run has ended.
    pub(super) fn live(&self, key: Key<Run>) -> Result<Key<Run>, Refusal> {
        let run = &self.runs[key];
        if run.is_live() {
            return Ok(key);
        }
        Err(Refusal::Ended {
            run_id: run.id.clone(),
            state: self.runs.state(run),
        })
    }

    pub(super) fn not_in(&self, space: Key<Space>) -> Refusal {
        let space_id = self.directory[space].info.id.clone();
        Refusal::NotInSpace { space_id }
    }
}

pub(super) fn run_id(event: &Event) -> Result<&RunId, Refusal> {
    let missing = Refusal::Missing { field: "run_id" };
    event.run_id.as_ref().ok_or(missing)
}

pub(super) fn space_id(event: &Event) -> Result<&SpaceId, Refusal> {
    let missing = Refusal::Missing { field: "space_id" };
    event.space_id.as_ref().ok_or(missing)
}

pub(super) fn wrong_sender(event: &Event) -> Refusal {
    Refusal::WrongSender {
        sender: event.actor.kind,
        allowed: event.body.senders(),
    }
}
