//! Who may act on which run, and in which space.

use super::Router;
use crate::routing::event::Event;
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
        let harness = self.sender(event)?;
        let key = self.named_run(event)?;
        let run = &self.runs[key];
        if run.harness != harness {
            let run_id = run.id.clone();
            return Err(Refusal::NotOwnRun { run_id });
        }
        let space = match &event.space_id {
            Some(id) if *id != self.directory[run.space].room.id => self.directory.space(id)?,
            _ => run.space,
        };
        if !self.may_act_in(run, space) {
            return Err(self.not_in(space));
        }
        Ok((key, space))
    }

    pub(super) fn own_live_run(&self, event: &Event) -> Result<Key<Run>, Refusal> {
        self.live(self.own_run(event)?.0)
    }

    /// Whether a run's harness is in `space`, or drives a child that is.
    pub(super) fn may_act_in(&self, run: &Run, space: Key<Space>) -> bool {
        (run.space == space && run.child().is_some()) || self.directory.is_in(run.harness, space)
    }

    /// The live run that a person can see, in its own space or on a route card.
    pub(super) fn watched_live_run(&self, event: &Event) -> Result<Key<Run>, Refusal> {
        let person = self.sender(event)?;
        let key = self.named_run(event)?;
        let run = &self.runs[key];
        if !run
            .spaces()
            .any(|space| self.directory.is_in(person, space))
        {
            let run_id = run.id.clone();
            return Err(Refusal::OutOfSight { run_id });
        }
        self.live(key)
    }

    /// A lead may speak of its lane wherever the lane shows, even where it is no member.
    pub(super) fn check_lead(&self, event: &Event, key: Key<Run>) -> Result<(), Refusal> {
        let harness = self.sender(event)?;
        let run = &self.runs[key];
        if run
            .lead()
            .is_none_or(|lead| self.runs[lead].harness != harness)
        {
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

    pub(super) fn live(&self, key: Key<Run>) -> Result<Key<Run>, Refusal> {
        let run = &self.runs[key];
        if run.is_live() {
            return Ok(key);
        }
        Err(Refusal::Ended {
            run_id: run.id.clone(),
            state: run.state(),
        })
    }

    pub(super) fn not_in(&self, space: Key<Space>) -> Refusal {
        let space_id = self.directory[space].room.id.clone();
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
