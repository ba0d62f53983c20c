//! Turns a task into a lane, or into one line in its lead's log.

use super::Router;
use crate::routing::event::{Actor, Body, Event, FlattenReason, Notice, Task};
use crate::routing::state::{Key, Lane, Participant, Run, Space, SpaceInfo, SpaceKind};
use crate::routing::{RunId, SpaceId};

/// A lane that is about to open.
pub(super) struct Plan {
    pub(super) run_id: RunId,
    pub(super) harness: Key<Participant>,
    pub(super) home: Home,
    pub(super) lane: Lane,
}

pub(super) enum Home {
    Existing(Key<Space>),
    New(SpaceId),
}

impl Router {
    pub(super) fn open(&mut self, plan: Plan, task: &Task, out: &mut Vec<Event>) -> Key<Run> {
        let home = match &plan.home {
            Home::Existing(home) => *home,
            Home::New(id) => self.open_home(id, &plan, out),
        };
        let run = Run::new(plan.run_id, plan.harness, home, Some(plan.lane), &task.goal);
        let key = self.runs.insert(run, &mut self.directory);
        out.extend(self.lane_at(key).request());
        self.announce(key, out);
        key
    }

    fn open_home(&mut self, id: &SpaceId, plan: &Plan, out: &mut Vec<Event>) -> Key<Space> {
        let person = plan.lane.person;
        let child = plan.lane.info.child.as_ref();
        let specialist = child.map_or(&self.directory[plan.harness].id, |child| &child.id);
        let title = child.map(|child| child.label.clone());
        let opened = Body::SpaceOpened {
            members: vec![self.directory[person].id.clone(), specialist.clone()],
            title: title.clone(),
            opened_by: None,
            direct: child.is_none(),
        };
        out.push(Event::new(Actor::router(), opened).in_space(id.clone()));

        // A child is in its home by way of its lane, and is not in the directory.
        let (kind, members) = match child {
            Some(_) => (SpaceKind::Transient, [person].into()),
            None => (SpaceKind::Direct, [person, plan.harness].into()),
        };
        let info = SpaceInfo {
            id: id.clone(),
            kind,
            title,
            opened_by: None,
            minted: true,
        };
        self.directory.open(info, members)
    }

    pub(super) fn step_log(
        &self,
        task: &Task,
        reason: FlattenReason,
        lead: Key<Run>,
        sent_from: Key<Space>,
    ) -> Event {
        let cause = reason.explanation();
        let goal = &task.goal;
        let log = Notice::StepLog {
            task_id: task.task_id.clone(),
            reason,
            text: format!("Not routed, because {cause}: {goal}"),
        };
        self.emit(sent_from, lead, Body::Notice(log))
    }
}
