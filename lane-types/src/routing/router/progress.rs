//! A run between its start and its ending: waiting, going on, and what it costs.

use std::vec::Vec;

use super::Router;
use super::access::{run_id, space_id};
use crate::routing::event::{Ask, ContextUsage, Event, Scope};
use crate::routing::state::{Key, Phase, Progress, Run};
use crate::routing::{Cost, Refusal, limits};

impl Router {
    pub(super) fn start(&mut self, event: &Event, goal: &str) -> Result<Key<Run>, Refusal> {
        let id = run_id(event)?;
        if self.runs.find(id).is_some() {
            return self.own_live_run(event);
        }
        let harness = self.sender(event)?;
        let space = self.directory.space(space_id(event)?)?;
        if !self.directory.is_in(harness, space) {
            return Err(self.not_in(space));
        }
        let run = Run::new(id.clone(), harness, space, None, Progress::new(goal.into()));
        Ok(self.runs.insert(run, &mut self.directory))
    }

    pub(super) fn ask(
        &mut self,
        event: &Event,
        ask: Ask,
        out: &mut Vec<Event>,
    ) -> Result<Key<Run>, Refusal> {
        let run = self.own_live_run(event)?;
        self.change(run, out, |phase| {
            if let Phase::Live { asks, .. } = phase {
                asks.insert(ask);
            }
        });
        Ok(run)
    }

    pub(super) fn reply(
        &mut self,
        event: &Event,
        ask: Ask,
        out: &mut Vec<Event>,
    ) -> Result<Key<Run>, Refusal> {
        let run = self.watched_live_run(event)?;
        let was_open = self.change(run, out, |phase| match phase {
            Phase::Live { asks, .. } => asks.remove(&ask),
            _ => false,
        });
        was_open.then_some(run).ok_or(Refusal::NotAsked { ask })
    }

    pub(super) fn set_paused(
        &mut self,
        event: &Event,
        pause: bool,
        out: &mut Vec<Event>,
    ) -> Result<Key<Run>, Refusal> {
        let run = self.watched_live_run(event)?;
        self.change(run, out, |phase| {
            if let Phase::Live { paused, .. } = phase {
                *paused = pause;
            }
        });
        Ok(run)
    }

    pub(super) fn context(
        &mut self,
        event: &Event,
        context: ContextUsage,
    ) -> Result<Key<Run>, Refusal> {
        let run = self.own_live_run(event)?;
        self.runs[run].progress.context = Some(context);
        Ok(run)
    }

    pub(super) fn usage(
        &mut self,
        event: &Event,
        scope: Scope,
        cost: Option<Cost>,
    ) -> Result<Key<Run>, Refusal> {
        let (run, _) = self.own_run(event)?;
        let total = match scope {
            Scope::Run => cost,
            Scope::Step | Scope::Lane => cost.map(|cost| cost + self.runs[run].own_cost()),
        };
        self.set_total(run, total)?;
        Ok(run)
    }

    pub(super) fn set_total(&mut self, run: Key<Run>, total: Option<Cost>) -> Result<(), Refusal> {
        if let Some(total) = total {
            limits::amount("a run's own cost", total.usd)?;
            self.runs.set_cost(run, total);
        }
        Ok(())
    }
}
