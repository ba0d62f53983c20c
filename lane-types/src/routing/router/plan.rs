//! Decides, without changing anything, whether a task opens a lane and on what terms.

use super::change::Change;
use super::opening::{Home, Plan};
use super::{Router, Rules};
use crate::routing::event::{ActorKind, Assignee, Autonomy, Event, FlattenReason, Task};
use crate::routing::state::{ChildInfo, Key, Lane, LaneInfo, Participant, Run, Space};
use crate::routing::{Refusal, RunId, SpaceId, limits, validate};

/// Whom a task names, as far as they exist, and the ids that its lane would have.
struct Draft {
    person: Option<Key<Participant>>,
    harness: Option<Key<Participant>>,
    run_id: RunId,
    child: Option<ChildInfo>,
    /// Where it lives unless it names a home.
    default_home: Home,
}

impl Router {
    pub(super) fn check_task<'a>(
        &self,
        event: &Event,
        task: &'a Task,
        rules: Rules,
    ) -> Result<Change<'a>, Refusal> {
        let (lead, sent_from) = self.own_run(event)?;
        self.live(lead)?;
        if rules == Rules::Current {
            self.check_not_paused(lead)?;
        }
        let draft = self.draft(task, lead);
        // The ids made from the task's must fit the limit too, or no event could name the lane.
        let home = draft.new_home().map(|id| &**id);
        let child = draft.child.as_ref().map(|child| &*child.id);
        for id in [Some(&*draft.run_id), home, child] {
            validate::id("task_id, as minted", id)?;
        }
        Ok(match self.plan(task, draft, lead, sent_from) {
            Ok(plan) => Change::Open(task, plan.into()),
            Err(reason) => Change::Flatten {
                task,
                reason,
                lead,
                sent_from,
            },
        })
    }

    fn draft(&self, task: &Task, lead: Key<Run>) -> Draft {
        let directory = &self.directory;
        let settings = &self.settings;
        let person = match &task.on_behalf_of {
            Some(id) => directory.find(ActorKind::Person, id),
            None => None,
        };
        let (harness, child) = match &task.to {
            Assignee::Specialist(to) => (directory.find(ActorKind::Harness, to), None),
            Assignee::Child { label } => {
                let child = ChildInfo {
                    id: settings.mint(&settings.child_prefix, &task.task_id),
                    label: label.clone(),
                };
                (Some(self.runs[lead].harness), Some(child))
            }
        };
        // A specialist works in its direct space with the person, if they have one. A child never does.
        let direct = match (person, harness, &child) {
            (Some(person), Some(harness), None) => directory.direct_space(person, harness),
            _ => None,
        };
        let default_home = match direct {
            Some(space) => Home::Existing(space),
            None => Home::New(settings.mint(&settings.space_prefix, &task.task_id)),
        };
        Draft {
            person,
            harness,
            run_id: settings.mint(&settings.run_prefix, &task.task_id),
            child,
            default_home,
        }
    }

    /// The checks are in the order of [`FlattenReason`], which promises the first reason that holds.
    fn plan(
        &self,
        task: &Task,
        draft: Draft,
        lead_key: Key<Run>,
        sent_from: Key<Space>,
    ) -> Result<Plan, FlattenReason> {
        let directory = &self.directory;
        let lead = &self.runs[lead_key];
        let leads_space = |id: &SpaceId| {
            let space = directory.open_space(id).ok();
            space.filter(|&space| self.may_act_in(lead, space))
        };

        if self.has_taken_id(task, &draft) {
            return Err(FlattenReason::IdTaken);
        }
        let owner = &directory.profile(lead.harness).owner;
        let person = draft.person.ok_or(FlattenReason::OnBehalfOf)?;
        if directory[person].id != *owner && !directory.is_in(person, sent_from) {
            return Err(FlattenReason::OnBehalfOf);
        }
        let harness = draft.harness.ok_or(FlattenReason::UnknownSpecialist)?;
        // A harness may route to itself, as it does for a child, but not back to a lead above it.
        if harness != lead.harness && self.runs.upwards(lead).any(|run| run.harness == harness) {
            return Err(FlattenReason::Loop);
        }
        if self.runs.depth(lead) >= limits::DEPTH {
            return Err(FlattenReason::TooDeep);
        }
        let home = match (&task.home, draft.default_home) {
            (Some(id), _) => {
                let home = leads_space(id).ok_or(FlattenReason::Home)?;
                if draft.child.is_none() && !directory.is_in(harness, home) {
                    return Err(FlattenReason::Home);
                }
                Home::Existing(home)
            }
            (None, Home::New(id)) => Home::New(self.free_space_id(&id)),
            (None, existing) => existing,
        };
        let root = self.runs.upwards(lead).last().unwrap_or(lead);
        if lead.live_lanes as usize >= self.settings.max_live_lanes
            || root.live_below as usize >= self.settings.max_tree_lanes
        {
            return Err(FlattenReason::TooWide);
        }

        let lead_autonomy = self.run_at(lead_key).autonomy();
        let ceiling = lead_autonomy.min(directory.profile(harness).autonomy);
        let info = LaneInfo {
            id: task.task_id.clone(),
            label: task.label.clone(),
            autonomy: task.autonomy.unwrap_or(Autonomy::One).min(ceiling),
            child: draft.child,
        };
        let link_to = task.link_to.as_ref().and_then(leads_space);
        let lane = Lane {
            info,
            lead: lead_key,
            person,
            sent_from,
            also_linked: link_to.filter(|&space| space != sent_from),
            digest: None,
            passed_on: task.passed_on().map(Into::into),
            started: false,
        };
        Ok(Plan {
            run_id: draft.run_id,
            harness,
            home,
            lane,
        })
    }

    pub(super) fn is_taken(&self, task: &Task, lead: Key<Run>) -> bool {
        self.has_taken_id(task, &self.draft(task, lead))
    }

    fn has_taken_id(&self, task: &Task, draft: &Draft) -> bool {
        // A home that the router made for a forgotten lane is no obstacle: see `free_space_id`.
        let is_the_hosts = |id: &SpaceId| {
            let space = self.directory.spaces().find(id);
            space.is_some_and(|space| !self.directory[space].info.minted)
        };
        self.runs.find_lane(&task.task_id).is_some()
            || self.runs.find(&draft.run_id).is_some()
            || (task.home.is_none() && draft.new_home().is_some_and(is_the_hosts))
            || draft
                .child
                .as_ref()
                .is_some_and(|child| self.is_participant(&child.id))
    }

    /// `id`, or `id` and a number if the home of a forgotten lane still has it.
    fn free_space_id(&self, id: &SpaceId) -> SpaceId {
        let spaces = self.directory.spaces();
        let mut free = id.clone();
        // Counting from 2 would pass every earlier home of an id that is used again and again.
        let mut number = spaces.len();
        while spaces.find(&free).is_some() {
            let suffix = format!("_{number}");
            let stem = limits::prefix(id, limits::ID_BYTES - suffix.len());
            free = format!("{stem}{suffix}").into();
            number += 1;
        }
        free
    }

    pub(in crate::routing) fn is_participant(&self, id: &str) -> bool {
        self.directory.participants().find(id).is_some() || self.runs.find_child(id).is_some()
    }
}

impl Draft {
    fn new_home(&self) -> Option<&SpaceId> {
        match &self.default_home {
            Home::Existing(_) => None,
            Home::New(id) => Some(id),
        }
    }
}
