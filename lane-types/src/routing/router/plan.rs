//! Decides, without changing anything, whether a task opens a lane and on what terms.

use super::Router;
use crate::routing::event::{ActorKind, FlattenReason, Task};
use crate::routing::state::{ChildTerms, Key, Lane, Participant, Run, Space, Terms};
use crate::routing::{ParticipantId, Refusal, RunId, SpaceId, limits};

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

/// The ids that a task's lane would have.
pub(super) struct Minted {
    run: RunId,
    space: SpaceId,
    child: Option<ParticipantId>,
}

impl Router {
    pub(super) fn mint(&self, task: &Task) -> Result<Minted, Refusal> {
        let (settings, id) = (&self.settings, &task.task_id);
        let minted = Minted {
            run: settings.mint(&settings.run_prefix, id),
            space: settings.mint(&settings.space_prefix, id),
            child: (task.child.as_ref()).map(|_| settings.mint(&settings.child_prefix, id)),
        };
        // Otherwise a lane could open that no event is able to name.
        for id in [
            Some(&*minted.run),
            Some(&minted.space),
            minted.child.as_deref(),
        ] {
            limits::id("task_id, as minted", id)?;
        }
        Ok(minted)
    }

    pub(super) fn plan(
        &self,
        task: &Task,
        minted: Minted,
        lead_key: Key<Run>,
        sent_from: Key<Space>,
    ) -> Result<Plan, FlattenReason> {
        let (directory, lead) = (&self.directory, &self.runs[lead_key]);
        let find = |kind, id: &Option<ParticipantId>| directory.find(kind, id.as_ref()?);
        let leads_space = |id: &SpaceId| {
            let space = directory.spaces().find(id);
            space.filter(|&space| self.may_act_in(lead, space))
        };
        let is_child = task.child.is_some();
        let person = find(ActorKind::Person, &task.on_behalf_of);
        let harness = if is_child {
            Some(lead.harness)
        } else {
            find(ActorKind::Harness, &task.to)
        };
        let direct = (person.zip(harness))
            .filter(|_| !is_child)
            .and_then(|(person, harness)| directory.direct_space(person, harness));

        let opens_home = task.home.is_none() && direct.is_none();
        if self.is_taken(task, &minted, opens_home) {
            return Err(FlattenReason::IdTaken);
        }
        let owner = &directory.profile(lead.harness).owner;
        let person = person
            .filter(|&person| directory[person].id == *owner || directory.is_in(person, sent_from))
            .ok_or(FlattenReason::OnBehalfOf)?;
        let harness = harness.ok_or(FlattenReason::UnknownSpecialist)?;
        if harness != lead.harness && self.runs.upwards(lead).any(|run| run.harness == harness) {
            return Err(FlattenReason::Loop);
        }
        if self.runs.depth(lead) >= limits::DEPTH {
            return Err(FlattenReason::TooDeep);
        }
        let home = match &task.home {
            Some(id) => leads_space(id)
                .filter(|&home| is_child || directory.is_in(harness, home))
                .map(Home::Existing)
                .ok_or(FlattenReason::Home)?,
            None => direct.map_or(Home::New(minted.space), Home::Existing),
        };
        if lead.live_lanes >= self.settings.max_live_lanes {
            return Err(FlattenReason::TooWide);
        }

        let ceiling = (self.run_at(lead_key).autonomy()).min(directory.profile(harness).autonomy);
        let terms = Terms {
            id: task.task_id.clone(),
            label: task.label.clone(),
            autonomy: task.autonomy.map_or(ceiling, |asked| asked.min(ceiling)),
            child: (minted.child.zip(task.child.as_ref())).map(|(id, child)| ChildTerms {
                id,
                label: child.label.clone(),
            }),
        };
        let link_to = task.link_to.as_ref().and_then(leads_space);
        Ok(Plan {
            run_id: minted.run,
            harness,
            home,
            lane: Lane {
                terms,
                lead: lead_key,
                person,
                sent_from,
                also_linked: link_to.filter(|&space| space != sent_from),
            },
        })
    }

    fn is_taken(&self, task: &Task, minted: &Minted, opens_home: bool) -> bool {
        self.runs.find_lane(&task.task_id).is_some()
            || self.runs.find(&minted.run).is_some()
            || (opens_home && self.directory.spaces().find(&minted.space).is_some())
            || minted
                .child
                .as_ref()
                .is_some_and(|id| self.is_participant(id))
    }

    pub(in crate::routing) fn is_participant(&self, id: &str) -> bool {
        self.directory.participants().find(id).is_some() || self.runs.find_child(id).is_some()
    }
}
