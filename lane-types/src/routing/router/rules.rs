//! The rule for each type of event about a run: what it needs, and what it will change.

use super::access::{run_id, space_id};
use super::change::{Change, Update};
use super::{Router, Rules};
use crate::routing::event::{ActorKind, Ask, Body, Delivery, Event, Scope};
use crate::routing::state::{Pause, Phase, Run};
use crate::routing::{Cost, Refusal, TaskId, limits, validate};

impl Router {
    pub(super) fn change_for<'a>(
        &self,
        event: &'a Event,
        rules: Rules,
    ) -> Result<Change<'a>, Refusal> {
        let on_live_run = |update| Ok(Change::Update(self.live_run(event)?, update));
        match &event.body {
            Body::RunStarted { goal } => self.check_start(event, goal),
            Body::Task(task) => self.check_task(event, task, rules),
            Body::ApprovalRequest { approval_id } => {
                on_live_run(Update::OpenAsk(Ask::Approval(approval_id.clone())))
            }
            Body::QuestionAsk { ask_id } => {
                on_live_run(Update::OpenAsk(Ask::Question(ask_id.clone())))
            }
            Body::ApprovalResolved { approval_id } | Body::ApprovalWithdrawn { approval_id } => {
                self.check_reply(event, Ask::Approval(approval_id.clone()))
            }
            Body::QuestionAnswered { ask_id } | Body::QuestionWithdrawn { ask_id } => {
                self.check_reply(event, Ask::Question(ask_id.clone()))
            }
            Body::RunPause => match rules {
                Rules::Current => self.check_pause(event, Pause::WithLanes),
                Rules::Log1 => self.check_pause(event, Pause::RunOnly),
            },
            Body::RunResume => self.check_pause(event, Pause::Lifted),
            Body::Usage { scope, cost } => self.check_usage(event, *scope, *cost),
            Body::ContextUsage(context) => on_live_run(Update::Context(*context)),
            Body::RunCompleted {
                summary,
                cost,
                direct,
            } => {
                let delivery = if *direct {
                    Delivery::Direct
                } else {
                    Delivery::QueuedToLead
                };
                let run = self.live_run(event)?;
                let summary = limits::cut(summary);
                let ending = Phase::Completed { summary, delivery };
                Ok(Change::Update(
                    run,
                    Update::End(ending, checked_total(*cost)?),
                ))
            }
            Body::RunFailed { error, cost } => {
                let run = self.live_run(event)?;
                let error = limits::cut(error);
                let total = checked_total(*cost)?;
                let update = match event.actor.kind {
                    ActorKind::System => Update::Fail(error, total),
                    _ => Update::End(Phase::Failed { error }, total),
                };
                Ok(Change::Update(run, update))
            }
            Body::RunCancel { reason } => self.check_cancel(event, reason.as_deref()),
            Body::LaneDelivered { lane_id } => {
                self.check_delivery(event, lane_id, Delivery::Delivered)
            }
            Body::LaneDeliveryFailed { lane_id } => {
                self.check_delivery(event, lane_id, Delivery::Failed)
            }
            Body::RunForget => self.check_forget(event),
            _ => self.check_roster(event, rules),
        }
    }

    fn check_start<'a>(&self, event: &Event, goal: &str) -> Result<Change<'a>, Refusal> {
        let id = run_id(event)?;
        // For a run that exists, such as a lane's, the event only says that its harness has taken it up.
        if self.runs.find(id).is_some() {
            return Ok(Change::Update(self.live_run(event)?, Update::Nothing));
        }
        let harness = self.sender(event)?;
        let space = self.directory.open_space(space_id(event)?)?;
        if !self.directory.is_in(harness, space) {
            return Err(self.not_in(space));
        }
        let run = Run::new(id.clone(), harness, space, None, goal);
        Ok(Change::Start(run.into()))
    }

    fn check_reply<'a>(&self, event: &Event, ask: Ask) -> Result<Change<'a>, Refusal> {
        let run = match self.asked_from_above(event) {
            Some(run) => self.live(run)?,
            None => self.live_run(event)?,
        };
        if !self.runs[run].asks().contains(&ask) {
            return Err(Refusal::NotAsked { ask });
        }
        Ok(Change::Update(run, Update::CloseAsk(ask)))
    }

    fn check_usage<'a>(
        &self,
        event: &Event,
        scope: Scope,
        cost: Option<Cost>,
    ) -> Result<Change<'a>, Refusal> {
        let (run, _) = self.own_run(event)?;
        let cost = match scope {
            Scope::Run => cost,
            Scope::Step | Scope::Lane => cost.map(|cost| cost + self.runs[run].own_cost()),
        };
        let update = checked_total(cost)?.map_or(Update::Nothing, Update::Total);
        Ok(Change::Update(run, update))
    }

    fn check_delivery<'a>(
        &self,
        event: &Event,
        lane_id: &TaskId,
        delivery: Delivery,
    ) -> Result<Change<'a>, Refusal> {
        let unknown = || Refusal::UnknownLane {
            lane_id: lane_id.clone(),
        };
        let lane = self.runs.find_lane(lane_id).ok_or_else(unknown)?;
        if event.actor.kind == ActorKind::Harness {
            self.check_lead(event, lane)?;
            // The envelope may name the lane's run or any of the lead's: a later run may deliver.
            if let Some(id) = &event.run_id {
                let named = self.named_run(event)?;
                if named != lane && self.runs[named].harness != self.sender(event)? {
                    return Err(Refusal::NotOwnRun { run_id: id.clone() });
                }
            }
        }
        if !self.runs[lane].is_owed() {
            return Err(Refusal::NotQueued {
                lane_id: lane_id.clone(),
                delivery: self.runs[lane].delivery(),
            });
        }
        Ok(Change::Update(lane, Update::Deliver(delivery)))
    }

    fn check_forget<'a>(&self, event: &Event) -> Result<Change<'a>, Refusal> {
        let top = self.named_run(event)?;
        let mut settled = Vec::new();
        for key in self.runs.subtree(top, |_| true) {
            let run = &self.runs[key];
            if run.is_live() || run.is_owed() {
                return Err(Refusal::Unsettled {
                    run_id: run.id.clone(),
                });
            }
            settled.push(key);
        }
        Ok(Change::Forget(settled))
    }
}

/// Gives a run's new total back, or refuses it if it is past the limit.
fn checked_total(cost: Option<Cost>) -> Result<Option<Cost>, Refusal> {
    validate::amount("a run's own cost", cost.unwrap_or_default().usd)?;
    Ok(cost)
}
