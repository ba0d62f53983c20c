//! A run, routed or not.

use std::fmt;

use super::{HarnessView, LaneView, ParticipantView};
use crate::routing::event::{Ask, Autonomy, ContextUsage, State};
use crate::routing::state::Run;
use crate::routing::{Cost, ParticipantId, Router, RunId, SpaceId, Usd};

/// A run, routed or not.
#[derive(Clone, Copy)]
pub struct RunView<'a> {
    pub(super) router: &'a Router,
    pub(super) run: &'a Run,
}

impl<'a> RunView<'a> {
    pub(super) fn new(router: &'a Router, run: &'a Run) -> Self {
        Self { router, run }
    }

    /// Its id.
    pub fn id(self) -> &'a RunId {
        &self.run.id
    }

    /// The space that it lives in.
    pub fn space(self) -> &'a SpaceId {
        &self.router.directory[self.run.space].info.id
    }

    /// The harness that sends its events: for a child, the lead's.
    pub fn harness(self) -> &'a ParticipantId {
        &self.router.directory[self.run.harness].id
    }

    /// The harness or the child that does the work.
    pub fn participant(self) -> ParticipantView<'a> {
        let driver = ParticipantView::of(&self.router.directory[self.run.harness]);
        self.run.child().map_or(driver, |child| ParticipantView {
            id: &child.id,
            name: &child.label,
            harness: driver.harness.map(|inherited| HarnessView {
                autonomy: self.autonomy(),
                ..inherited
            }),
        })
    }

    /// What it is for.
    pub fn goal(self) -> &'a str {
        &self.run.goal
    }

    /// Where it stands.
    pub fn state(self) -> State {
        self.router.runs.state(self.run)
    }

    /// The nearest run whose pause holds this one: itself, or a lead above it. That is the run to
    /// resume. It is `None` if this run is not paused, or has ended.
    pub fn paused_by(self) -> Option<&'a RunId> {
        Some(&self.router.runs.paused_by(self.run)?.id)
    }

    /// Its summary if it completed, and its error if it failed.
    pub fn summary(self) -> Option<&'a str> {
        self.run.summary()
    }

    /// Its lane's autonomy, or else its harness's.
    pub fn autonomy(self) -> Autonomy {
        match &self.run.lane {
            Some(lane) => lane.info.autonomy,
            None => self.router.directory.profile(self.run.harness).autonomy,
        }
    }

    /// What it has cost, without its lanes.
    pub fn cost(self) -> Cost {
        self.run.own_cost()
    }

    /// What all the lanes below it have cost, cancelled and forgotten ones included.
    pub fn lanes_cost(self) -> Usd {
        self.run.lanes_cost
    }

    /// What it last said of its own context.
    pub fn context(self) -> Option<ContextUsage> {
        self.run.context
    }

    /// What it waits on: approvals, then questions, each by id. An ending closes them all.
    pub fn asks(self) -> impl Iterator<Item = &'a Ask> {
        self.run.asks().iter()
    }

    /// The lanes that it opened itself, oldest first.
    pub fn lanes(self) -> impl ExactSizeIterator<Item = LaneView<'a>> {
        self.run.opened.iter().map(|&key| self.router.lane_at(key))
    }

    /// The lane that it is the run of, if it was routed.
    pub fn as_lane(self) -> Option<LaneView<'a>> {
        let lane = self.run.lane.as_ref()?;
        Some(LaneView { view: self, lane })
    }
}

impl fmt::Debug for RunView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunView")
            .field("id", self.id())
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}
