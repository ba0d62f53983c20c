//! A routed lane: a run, with who it is for and how it came about.

use std::{fmt, format, string::String, vec::Vec};

use super::{ParticipantView, RunView};
use crate::routing::event::{Ask, Delivery, State, TrailStep};
use crate::routing::state::Lane;
use crate::routing::{SpaceId, TaskId};

/// A routed lane. Its goal, cost and the like are its [run](Self::run)'s.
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
    /// The lane's [trail](LaneView::trail).
    pub trail: Vec<TrailStep>,
}

impl<'a> LaneView<'a> {
    /// Its id, which is its task's.
    pub fn id(self) -> &'a TaskId {
        &self.lane.terms.id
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
        self.lane.links().map(|space| &directory[space].room.id)
    }

    /// Where its run stands.
    pub fn state(self) -> State {
        self.view.state()
    }

    /// Where its result stands.
    pub fn delivery(self) -> Delivery {
        self.view.run.delivery()
    }

    /// 1 under a run that no one routed, and at most [`DEPTH`](crate::routing::limits::DEPTH).
    pub fn depth(self) -> usize {
        self.view.router.runs.depth(self.view.run)
    }

    /// The person, then each lead down to this lane's.
    pub fn trail(self) -> Vec<TrailStep> {
        let router = self.view.router;
        let leads = router.runs.upwards(self.view.run).skip(1);
        let steps = leads.map(|run| TrailStep {
            participant_id: RunView::new(router, run).participant().id.clone(),
            run_id: Some(run.id.clone()),
            goal: Some(run.progress.goal.clone()),
        });
        let person = TrailStep {
            participant_id: self.person().id.clone(),
            run_id: None,
            goal: None,
        };
        let mut trail: Vec<_> = steps.chain([person]).collect();
        trail.reverse();
        trail
    }

    /// What it waits on.
    pub fn asks(self) -> impl Iterator<Item = OpenAsk<'a>> {
        self.view.asks().map(move |ask| OpenAsk {
            ask,
            trail: self.trail(),
        })
    }

    /// The task's label, or else the specialist's name.
    pub fn specialist_name(self) -> &'a str {
        let label = self.lane.terms.label.as_deref();
        label.unwrap_or(self.view.participant().name)
    }

    /// The lead's name. A harness that routed to itself is called by the title of the room that it
    /// routed from, if it opened that room.
    pub fn lead_name(self) -> &'a str {
        let lead = self.lead().participant();
        let room = &self.view.router.directory[self.lane.sent_from].room;
        let self_route = lead.id == self.view.participant().id;
        match &room.title {
            Some(title) if self_route && room.opened_by.as_ref() == Some(lead.id) => title,
            _ => lead.name,
        }
    }

    /// Both names, as in `Research → Engineer`.
    pub fn heading(self) -> String {
        format!("{} → {}", self.lead_name(), self.specialist_name())
    }

    pub(super) fn is_owed(self) -> bool {
        self.view.run.is_owed()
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
