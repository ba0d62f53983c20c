//! A routed lane: a run, with who it is for and how it came about.

use std::fmt;

use super::{ParticipantView, RunView};
use crate::routing::event::{
    Actor, Ask, Body, Delivery, Event, LaneUpdate, Notice, PassedOn, RunRequest, State, TrailStep,
};
use crate::routing::state::Lane;
use crate::routing::{RunId, SpaceId, TaskId, Usd};

/// A routed lane. For its goal, its cost and the like, see its [`run`](Self::run).
#[derive(Clone, Copy)]
pub struct LaneView<'a> {
    pub(super) view: RunView<'a>,
    pub(super) lane: &'a Lane,
}

/// Something that a lane waits on, with what a person needs to see who is asking.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenAsk<'a> {
    /// The approval or the question.
    pub ask: &'a Ask,
    /// The run that asked, which a reply must name.
    pub run_id: &'a RunId,
    /// The lane of that run.
    pub lane_id: &'a TaskId,
    /// That lane's [trail](LaneView::trail).
    pub trail: Vec<TrailStep>,
}

impl<'a> LaneView<'a> {
    /// Its id, which is its task's.
    pub fn id(self) -> &'a TaskId {
        &self.lane.info.id
    }

    /// The specialist's run.
    pub fn run(self) -> RunView<'a> {
        self.view
    }

    /// The run that sent the task.
    pub fn lead(self) -> RunView<'a> {
        self.view.router.run_at(self.lane.lead)
    }

    /// The person that the work is for.
    pub fn person(self) -> ParticipantView<'a> {
        ParticipantView::of(&self.view.router.directory[self.lane.person])
    }

    /// The space that it lives in. The host has its messages there, under its run's id.
    pub fn home(self) -> &'a SpaceId {
        self.view.space()
    }

    /// The spaces that show its route card, starting with the one that it was sent from.
    pub fn linked_into(self) -> impl Iterator<Item = &'a SpaceId> {
        let directory = &self.view.router.directory;
        self.lane.links().map(|space| &directory[space].info.id)
    }

    /// Where its run stands.
    pub fn state(self) -> State {
        self.view.state()
    }

    /// Where its result stands.
    pub fn delivery(self) -> Delivery {
        self.view.run.delivery()
    }

    /// How many leads are above it: 1 if its lead is a run that no one routed, and at most 3.
    pub fn depth(self) -> usize {
        self.view.router.runs.depth(self.view.run)
    }

    /// The person, then each lead down to this lane's.
    pub fn trail(self) -> Vec<TrailStep> {
        let router = self.view.router;
        let mut trail = Vec::new();
        for lead in router.runs.upwards(self.view.run).skip(1) {
            trail.push(TrailStep {
                participant_id: RunView::new(router, lead).participant().id.clone(),
                run_id: Some(lead.id.clone()),
                goal: Some(lead.goal.clone().into()),
            });
        }
        trail.push(TrailStep {
            participant_id: self.person().id.clone(),
            run_id: None,
            goal: None,
        });
        trail.reverse();
        trail
    }

    /// The asks that are open on it, and then those on the lanes below it.
    pub fn asks(self) -> impl Iterator<Item = OpenAsk<'a>> {
        let router = self.view.router;
        let top = router.runs.find_lane(self.id()).into_iter();
        let keys = top.flat_map(|top| router.runs.subtree(top, |run| run.open_asks > 0));
        let lanes = keys.map(|key| router.lane_at(key));
        lanes.flat_map(|lane| {
            lane.view.asks().map(move |ask| OpenAsk {
                ask,
                run_id: lane.view.id(),
                lane_id: lane.id(),
                trail: lane.trail(),
            })
        })
    }

    /// What a `lane.updated` would say of it now.
    pub fn news(self) -> LaneUpdate {
        let run = self.view.run;
        LaneUpdate {
            lane_id: self.id().clone(),
            state: self.state(),
            delivery: run.delivery(),
            open_asks: run.open_asks,
            summary: run.summary().map(Into::into),
            cost_usd: run.cost.map(|cost| cost.usd),
            lanes_cost_usd: Some(run.lanes_cost).filter(|&usd| usd != Usd::ZERO),
        }
    }

    /// The `run.requested` event that opened it, or `None` once it has ended. A lane that was restored
    /// from a version 1 snapshot has none either, since that version did not keep a task's constraints.
    pub fn request(self) -> Option<Event> {
        let run = self.view.run;
        let lane = self.lane;
        // Only a lane from a version 1 snapshot has no digest.
        if !run.is_live() || lane.digest.is_none() {
            return None;
        }
        let passed_on = match &lane.passed_on {
            Some(json) => serde_json::from_str(json).expect("it was read once before it was kept"),
            None => PassedOn::default(),
        };
        let request = RunRequest {
            lane_id: self.id().clone(),
            goal: run.goal.clone().into(),
            on_behalf_of: self.person().id.clone(),
            requested_by: self.lead().harness().clone(),
            specialist_id: self.view.participant().id.clone(),
            trail: self.trail(),
            autonomy: lane.info.autonomy,
            budget_usd: self.view.router.directory.profile(run.harness).budget_usd,
            link_to: self.linked_into().cloned().collect(),
            child: run.child().map(|child| child.label.clone()),
            label: lane.info.label.clone(),
            origin: passed_on.origin,
            constraints: passed_on.constraints,
            deadline: passed_on.deadline,
        };
        let body = Body::Notice(Notice::RunRequested(Box::new(request)));
        let event = Event::new(Actor::router(), body);
        Some(event.in_space(self.home().clone()).on_run(run.id.clone()))
    }

    /// The task's label, or else the specialist's name.
    pub fn specialist_name(self) -> &'a str {
        let label = self.lane.info.label.as_deref();
        label.unwrap_or(self.view.participant().name)
    }

    /// The lead's name.
    ///
    /// When a harness routes a task to itself, both names would be the same. If that harness opened
    /// the space that it routed from, the space's title is given instead.
    pub fn lead_name(self) -> &'a str {
        let lead = self.lead().participant();
        let info = &self.view.router.directory[self.lane.sent_from].info;
        let self_route = lead.id == self.view.participant().id;
        match &info.title {
            Some(title) if self_route && info.opened_by.as_ref() == Some(lead.id) => title,
            _ => lead.name,
        }
    }

    /// Both names, as in `Research → Engineer`.
    pub fn heading(self) -> String {
        format!("{} → {}", self.lead_name(), self.specialist_name())
    }
}

impl fmt::Debug for LaneView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LaneView")
            .field("id", self.id())
            .field("state", &self.state())
            .field("delivery", &self.delivery())
            .finish_non_exhaustive()
    }
}
