//! Read-only views. A view borrows from the router, and copies nothing.
//!
//! ```
//! use lane_types::routing::{Router, view::CardKind};
//!
//! let mut router = Router::default();
//! for (kind, id, fields) in [
//!     ("system", "host", r#""type":"person.added","person_id":"ada""#),
//!     ("system", "host", r#""type":"harness.added","harness_id":"lead","name":"Lead","owner":"ada","autonomy":2"#),
//!     ("system", "host", r#""type":"space.opened","space_id":"team","members":["ada","lead"]"#),
//!     ("harness", "lead", r#""type":"run.started","space_id":"team","run_id":"run_1","goal":"Ship""#),
//!     ("harness", "lead", r#""type":"task","run_id":"run_1","task_id":"lane_a","child":{"label":"Scout"},"on_behalf_of":"ada","goal":"Look""#),
//!     ("harness", "lead", r#""type":"question.ask","run_id":"run_a","ask_id":"where""#),
//! ] {
//!     router.apply_json(format!(r#"{{"actor":{{"kind":"{kind}","id":"{id}"}},{fields}}}"#))?;
//! }
//!
//! let card = router.cards("team").next().unwrap();
//! assert_eq!((card.kind, &*card.lane.heading()), (CardKind::Route, "Lead → Scout"));
//! assert_eq!(card.lane.asks().next().unwrap().run_id, "run_a");
//! # Ok::<(), lane_types::routing::Refusal>(())
//! ```
//!
//! | To see | Call |
//! |---|---|
//! | One lane, run or participant | [`Router::lane`], [`Router::run`], [`Router::participant`] |
//! | What a space shows | [`Router::cards`] |
//! | Results that a lead has yet to pass on | [`Router::owed`] |
//! | Requests that no specialist has taken up | [`Router::unstarted`] |
//! | Live lanes whose lead has completed or failed | [`Router::outliving`] |
//! | Everything, oldest first | [`Router::lanes`], [`Router::runs`], [`Router::tree`] |
//!
//! The calls in the last four rows go through every run that the router holds, so they take longer
//! as it grows.
//!
//! A space that a lane is linked into shows a *route card*, and the lane's home shows a *task card*.
//! A home that is also linked shows only the route card. Either card gives the lane itself. From the
//! lane you can read the person that it works for, the home and the run that have its messages, and
//! the asks that are open on it or below it. Each ask comes with its trail.

mod card;
mod lane;
mod participant;
mod run;
mod tree;

use std::fmt::Display;

use super::state::{Key, Run};
use super::{Event, Router};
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

    /// The person, the harness or the transient child with this id. A retired child or a removed
    /// harness is `None`.
    pub fn participant(&self, id: &str) -> Option<ParticipantView<'_>> {
        if let Some(key) = self.directory.find_any(id) {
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
        self.lanes().filter(|lane| lane.view.run.is_owed())
    }

    /// The `run.requested` of each live lane whose harness has not yet sent any event on it.
    pub fn unstarted(&self) -> impl Iterator<Item = Event> {
        let waiting = self.lanes().filter(|lane| lane.view.run.is_unstarted());
        waiting.filter_map(LaneView::request)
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
            let runs = self.directory[space].runs.iter();
            let lanes = runs.filter_map(|&run| self.run_at(run).as_lane());
            lanes.map(move |lane| Card::new(lane, space))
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
