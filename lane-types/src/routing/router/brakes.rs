//! Cancelling, pausing and resuming. Each covers a run and every live lane below it.

use super::Router;
use super::change::{Change, Update};
use crate::routing::event::{ActorKind, Body, Event};
use crate::routing::state::{Key, Pause, Phase, Run};
use crate::routing::{Refusal, limits};

/// Checking.
impl Router {
    pub(super) fn check_cancel<'a>(
        &self,
        event: &Event,
        reason: Option<&str>,
    ) -> Result<Change<'a>, Refusal> {
        let run = self.run_to_brake(event)?;
        Ok(Change::Update(run, Update::Cancel(reason.map(limits::cut))))
    }

    pub(super) fn check_pause<'a>(
        &self,
        event: &Event,
        pause: Pause,
    ) -> Result<Change<'a>, Refusal> {
        let run = self.run_to_brake(event)?;
        Ok(Change::Update(run, Update::Pause(pause)))
    }

    /// A paused run's task is refused and not flattened, because a lead does a flattened task
    /// itself, and a repeat of one is flattened again.
    pub(super) fn check_not_paused(&self, key: Key<Run>) -> Result<(), Refusal> {
        let run = &self.runs[key];
        match self.runs.paused_by(run) {
            Some(paused) => Err(Refusal::Paused {
                run_id: run.id.clone(),
                paused_by: paused.id.clone(),
            }),
            None => Ok(()),
        }
    }

    /// The run that a brake names. It may have ended, as long as a lane below it has not.
    fn run_to_brake(&self, event: &Event) -> Result<Key<Run>, Refusal> {
        let run = match event.actor.kind {
            ActorKind::Harness => {
                let lane = self.named_run(event)?;
                self.check_lead(event, lane)?;
                lane
            }
            ActorKind::Person => self.visible_run(event)?,
            ActorKind::System => self.named_run(event)?,
        };
        if self.runs[run].live_below > 0 {
            return Ok(run);
        }
        self.live(run)
    }
}

/// Making the change.
impl Router {
    /// Cancels whatever is live from `top` down.
    pub(super) fn cancel(&mut self, top: Key<Run>, reason: Option<&str>, out: &mut Vec<Event>) {
        let closes_asks = self.runs[top].open_asks > 0;
        let mut changing = Vec::new();
        for key in self.runs.subtree(top, Run::has_live_work) {
            let run = &self.runs[key];
            // An ended lane has news too, if the asks that it counts are about to close.
            if run.is_live() || run.open_asks > 0 {
                changing.push((key, run.is_live()));
            }
        }
        // All end before any news goes out, so that none counts an ask that is about to close.
        for &(key, was_live) in &changing {
            if was_live {
                self.runs.end(key, Phase::Cancelled);
            }
        }
        for (key, was_live) in changing {
            if was_live {
                let reason = reason.map(Into::into);
                self.tell_harness(key, Body::RunCancel { reason }, out);
            }
            self.announce(key, out);
        }
        if closes_asks {
            self.announce_above(top, out);
        }
    }

    /// Sets or lifts the pause on `top`, and tells each run that this stops or lets go on. A run
    /// that another pause holds hears nothing.
    pub(super) fn set_pause(&mut self, top: Key<Run>, pause: Pause, out: &mut Vec<Event>) {
        let mut before = Vec::new();
        for key in self.runs.subtree(top, Run::has_live_work) {
            let run = self.run_at(key);
            before.push((key, run.paused_by().is_some(), run.state()));
        }
        self.runs[top].set_pause(pause);
        for (key, was_paused, old_state) in before {
            let run = self.run_at(key);
            match (was_paused, run.paused_by().is_some()) {
                (false, true) => self.tell_harness(key, Body::RunPause, out),
                (true, false) => self.tell_harness(key, Body::RunResume, out),
                _ => {}
            }
            if run.state() != old_state {
                self.announce(key, out);
            }
        }
    }
}
