//! The last of a run: its ending, the delivery of its result, and forgetting it.

use std::vec::Vec;

use super::Router;
use crate::routing::event::{ActorKind, Body, Delivery, Event};
use crate::routing::state::{Key, Phase, Run};
use crate::routing::{Cost, Refusal, TaskId};

impl Router {
    pub(super) fn complete(
        &mut self,
        event: &Event,
        summary: &str,
        cost: Option<Cost>,
        direct: bool,
        out: &mut Vec<Event>,
    ) -> Result<Key<Run>, Refusal> {
        let delivery = if direct {
            Delivery::Direct
        } else {
            Delivery::QueuedToLead
        };
        let summary = summary.into();
        self.finish(event, Phase::Completed { summary, delivery }, cost, out)
    }

    pub(super) fn fail(
        &mut self,
        event: &Event,
        error: &str,
        cost: Option<Cost>,
        out: &mut Vec<Event>,
    ) -> Result<Key<Run>, Refusal> {
        let error = error.into();
        self.finish(event, Phase::Failed { error }, cost, out)
    }

    fn finish(
        &mut self,
        event: &Event,
        ending: Phase,
        cost: Option<Cost>,
        out: &mut Vec<Event>,
    ) -> Result<Key<Run>, Refusal> {
        let run = self.own_live_run(event)?;
        self.set_total(run, cost)?;
        self.runs.end(run, ending);
        self.announce(run, out);
        Ok(run)
    }

    pub(super) fn cancel(
        &mut self,
        event: &Event,
        reason: Option<&str>,
        out: &mut Vec<Event>,
    ) -> Result<Key<Run>, Refusal> {
        let top = if event.actor.kind == ActorKind::Person {
            self.watched_live_run(event)?
        } else {
            let lane = self.named_run(event)?;
            self.check_lead(event, lane)?;
            self.live(lane)?
        };
        for key in self.runs.subtree(top) {
            let run = &self.runs[key];
            if !run.is_live() {
                continue;
            }
            if run.lane.is_some() {
                let reason = reason.map(Into::into);
                out.push(self.emit(run.space, key, Body::RunCancel { reason }));
            }
            self.runs.end(key, Phase::Cancelled);
            self.announce(key, out);
        }
        Ok(top)
    }

    pub(super) fn deliver(
        &mut self,
        event: &Event,
        lane_id: &TaskId,
        word: Delivery,
        out: &mut Vec<Event>,
    ) -> Result<Key<Run>, Refusal> {
        let lane = self
            .runs
            .find_lane(lane_id)
            .ok_or_else(|| Refusal::UnknownLane {
                lane_id: lane_id.clone(),
            })?;
        self.check_lead(event, lane)?;
        // The envelope may name the lane's run or any of the lead's: a later run may deliver.
        if let Some(id) = &event.run_id {
            let named = self.named_run(event)?;
            if named != lane && self.runs[named].harness != self.sender(event)? {
                return Err(Refusal::NotOwnRun { run_id: id.clone() });
            }
        }
        if !self.runs[lane].is_owed() {
            return Err(Refusal::NotQueued {
                lane_id: lane_id.clone(),
                delivery: self.runs[lane].delivery(),
            });
        }
        self.change(lane, out, |phase| {
            if let Phase::Completed { delivery, .. } = phase {
                *delivery = word;
            }
        });
        Ok(lane)
    }

    pub(super) fn forget(&mut self, event: &Event) -> Result<(), Refusal> {
        let named = self.named_run(event)?;
        if let Some(root) = self.runs.upwards(&self.runs[named]).skip(1).last() {
            let root_id = root.id.clone();
            return Err(Refusal::NotRoot { root_id });
        }
        let tree = self.runs.subtree(named);
        let mut runs = tree.iter().map(|&key| &self.runs[key]);
        if let Some(run) = runs.find(|run| run.is_live() || run.is_owed()) {
            let run_id = run.id.clone();
            return Err(Refusal::Unsettled { run_id });
        }
        for key in tree {
            let run = self.runs.remove(key, &mut self.directory);
            self.memory.forget(&run);
        }
        Ok(())
    }
}
