//! The events that tell a lane's linked spaces how it stands.

use std::vec::Vec;

use super::Router;
use crate::routing::Usd;
use crate::routing::event::{Actor, Body, Event, LaneUpdate};
use crate::routing::state::{Key, Phase, Run, Space};

impl Router {
    /// Edits a run's phase, and announces it if that changed its state or delivery.
    pub(super) fn change<T>(
        &mut self,
        key: Key<Run>,
        out: &mut Vec<Event>,
        edit: impl FnOnce(&mut Phase) -> T,
    ) -> T {
        let run = &mut self.runs[key];
        let before = (run.state(), run.delivery());
        let result = edit(&mut run.progress.phase);
        if before != (run.state(), run.delivery()) {
            self.announce(key, out);
        }
        result
    }

    /// A run that no one routed has no linked spaces, so nothing goes out for it.
    pub(super) fn announce(&self, key: Key<Run>, out: &mut Vec<Event>) {
        let run = &self.runs[key];
        let Some(lane) = &run.lane else { return };
        for space in lane.links() {
            let update = LaneUpdate {
                lane_id: lane.terms.id.clone(),
                state: run.state(),
                delivery: run.delivery(),
                summary: run.summary().map(Into::into),
                cost_usd: run.progress.cost.map(|cost| cost.usd),
                lanes_cost_usd: Some(run.lanes_cost).filter(|&usd| usd != Usd::ZERO),
            };
            out.push(self.emit(space, lane.lead, Body::LaneUpdated(update)));
        }
    }

    pub(super) fn emit(&self, space: Key<Space>, run: Key<Run>, body: Body) -> Event {
        Event::new(Actor::router(), body)
            .in_space(self.directory[space].room.id.clone())
            .on_run(self.runs[run].id.clone())
    }
}
