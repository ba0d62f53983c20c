//! Turns a task into a lane, or into one line in its lead's log.

use std::{boxed::Box, format, vec, vec::Vec};

use super::Router;
use super::plan::{Home, Plan};
use crate::routing::event::{Actor, Body, Event, FlattenReason, Request, Task};
use crate::routing::state::{
    Answer, Keep, Key, Memo, Progress, Room, Run, Space, SpaceKind, Token,
};
use crate::routing::{Refusal, SpaceId};

impl Router {
    pub(super) fn route(
        &mut self,
        event: &Event,
        task: &Task,
        out: &mut Vec<Event>,
    ) -> Result<(Answer, Keep), Refusal> {
        if task.to.is_none() && task.child.is_none() {
            return Err(Refusal::Missing { field: "to" });
        }
        let (lead, sent_from) = self.own_run(event)?;
        self.live(lead)?;
        match self.plan(task, self.mint(task)?, lead, sent_from) {
            Ok(plan) => {
                let lane = self.open(plan, task, out)?;
                Ok((Answer::Opened(lane), Keep::WithRun(lane)))
            }
            Err(reason) => {
                let (answer, keep) = (Answer::Flattened(reason), Keep::WithRun(lead));
                let memo = Memo {
                    actor: event.actor.clone(),
                    token: Token::Task(task.task_id.clone()),
                };
                self.memory.remember(memo, answer, keep, &mut self.runs);
                out.push(self.emit(sent_from, lead, step_log(task, reason)));
                Ok((answer, keep))
            }
        }
    }

    fn open(&mut self, plan: Plan, task: &Task, out: &mut Vec<Event>) -> Result<Key<Run>, Refusal> {
        let home = match &plan.home {
            Home::Existing(home) => *home,
            Home::New(id) => self.open_home(id, &plan, out)?,
        };
        let progress = Progress::new(task.goal.clone());
        let run = Run::new(plan.run_id, plan.harness, home, Some(plan.lane), progress);
        let key = self.runs.insert(run, &mut self.directory);

        let lane = self.lane_at(key);
        let request = Request {
            lane_id: task.task_id.clone(),
            goal: task.goal.clone(),
            on_behalf_of: lane.person().id.clone(),
            requested_by: lane.lead().harness().clone(),
            specialist_id: lane.run().participant().id.clone(),
            trail: lane.trail(),
            autonomy: lane.run().autonomy(),
            link_to: lane.linked_into().cloned().collect(),
            child: task.child.clone(),
            label: task.label.clone(),
            origin: task.origin.clone(),
            constraints: task.constraints.clone(),
            deadline: task.deadline.clone(),
        };
        out.push(self.emit(home, key, Body::RunRequested(Box::new(request))));
        self.announce(key, out);
        Ok(key)
    }

    fn open_home(
        &mut self,
        id: &SpaceId,
        plan: &Plan,
        out: &mut Vec<Event>,
    ) -> Result<Key<Space>, Refusal> {
        let child = plan.lane.terms.child.as_ref();
        let specialist = child.map_or(&self.directory[plan.harness].id, |child| &child.id);
        let members = vec![
            self.directory[plan.lane.person].id.clone(),
            specialist.clone(),
        ];
        let title = child.map(|child| child.label.clone());
        // A child is in its home by way of its lane, and is not in the directory.
        let (kind, listed) = match child {
            Some(_) => (SpaceKind::Transient, &members[..1]),
            None => (SpaceKind::Direct, &members[..]),
        };
        let room = Room {
            id: id.clone(),
            kind,
            title: title.clone(),
            opened_by: None,
        };
        let home = self.directory.open(room, listed)?;
        let body = Body::SpaceOpened {
            members,
            title,
            opened_by: None,
            direct: child.is_none(),
        };
        out.push(Event::new(Actor::router(), body).in_space(id.clone()));
        Ok(home)
    }
}

fn step_log(task: &Task, reason: FlattenReason) -> Body {
    Body::StepLog {
        task_id: task.task_id.clone(),
        reason,
        text: format!(
            "Not routed, because {}: {}",
            reason.explanation(),
            task.goal
        ),
    }
}
