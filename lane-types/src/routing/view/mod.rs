//! Read-only views. Each borrows the router's one copy of what it shows.

mod card;
mod lane;
mod participant;
mod run;
mod tree;

use std::fmt::Display;

use super::Router;
use super::state::{Key, Run};
pub use card::{Card, CardKind};
pub use lane::{LaneView, OpenAsk};
pub use participant::{HarnessView, ParticipantView};
pub use run::RunView;

/// Looking things up. Lists come in the order that their lanes opened.
impl Router {
    /// The run with this id, routed or not.
    pub fn run(&self, run_id: &str) -> Option<RunView<'_>> {
        Some(self.run_at(self.runs.find(run_id)?))
    }

    /// The lane with this id.
    pub fn lane(&self, lane_id: &str) -> Option<LaneView<'_>> {
        Some(self.lane_at(self.runs.find_lane(lane_id)?))
    }

    /// The person, the harness or the transient child with this id. A retired child is `None`.
    pub fn participant(&self, id: &str) -> Option<ParticipantView<'_>> {
        if let Some(key) = self.directory.participants().find(id) {
            return Some(ParticipantView::of(&self.directory[key]));
        }
        let run = self.run_at(self.runs.find_child(id)?);
        run.state().is_live().then(|| run.participant())
    }

    /// Every run that has not been forgotten, routed or not.
    pub fn runs(&self) -> impl Iterator<Item = RunView<'_>> {
        self.runs.iter().map(|run| RunView::new(self, run))
    }

    /// Every lane that has not been forgotten.
    pub fn lanes(&self) -> impl Iterator<Item = LaneView<'_>> {
        self.runs().filter_map(RunView::as_lane)
    }

    /// The completed lanes whose leads have yet to pass the result on.
    pub fn owed(&self) -> impl Iterator<Item = LaneView<'_>> {
        self.lanes().filter(|lane| lane.is_owed())
    }

    /// The live lanes whose leads have completed or failed.
    pub fn outliving(&self) -> impl Iterator<Item = LaneView<'_>> {
        self.lanes()
            .filter(|lane| lane.state().is_live() && !lane.lead().state().is_live())
    }

    /// The cards that a space shows: one for each lane that lives in it or is linked into it.
    pub fn cards<'a>(&'a self, space_id: &str) -> impl Iterator<Item = Card<'a>> + use<'a> {
        let space = self.directory.spaces().find(space_id);
        space.into_iter().flat_map(move |space| {
            let lanes = self.directory[space].lanes.values();
            lanes.map(move |&lane| Card::new(self.lane_at(lane), space))
        })
    }

    /// Each run that opened lanes, drawn as a tree with states and costs, safe for a terminal.
    pub fn tree(&self) -> impl Display {
        tree::Tree(self)
    }

    pub(super) fn run_at(&self, key: Key<Run>) -> RunView<'_> {
        RunView::new(self, &self.runs[key])
    }

    pub(super) fn lane_at(&self, key: Key<Run>) -> LaneView<'_> {
        self.run_at(key).as_lane().expect("the key is a lane's")
    }
}
