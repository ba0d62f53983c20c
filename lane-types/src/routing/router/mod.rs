//! The state machine: takes an event, and hands it to the rule for its type.
//!
//! Every rule finishes its checks before its first write. That is why a refusal changes nothing.

mod access;
mod ending;
mod news;
mod opening;
mod plan;
mod progress;
mod roster;

use std::{string::ToString, vec::Vec};

use super::event::{ActorKind, Ask, Body, Delivery, Event, ParseError};
use super::state::{Answer, Directory, Keep, Memo, Memory, Runs, Token};
use super::{Ack, Outcome, Refusal, Settings, limits};

/// Routes tasks to lanes and follows them to their delivery.
///
/// It has no I/O, clock or threads, so the same events always lead to the same state. The host
/// authenticates each event's actor, and logs what was accepted and what came out.
#[derive(Debug, Clone, Default)]
pub struct Router {
    pub(super) settings: Settings,
    pub(super) directory: Directory,
    pub(super) runs: Runs,
    pub(super) memory: Memory,
}

impl Router {
    /// A router that knows no one yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            ..Self::default()
        }
    }

    /// Reads one event and applies it. An unknown `type` is [`Ack::NotARoutingEvent`].
    ///
    /// This believes the `actor` in the text. For text straight from a client, use
    /// [`Event::from_json`], and check or set the actor before [`apply`](Self::apply).
    pub fn apply_json(&mut self, json: impl AsRef<[u8]>) -> Result<Outcome, Refusal> {
        match Event::from_json(json) {
            Ok(event) => self.apply(&event),
            Err(ParseError::NotARoutingEvent(_)) => Ok(Outcome::NOT_A_ROUTING_EVENT),
            Err(error @ ParseError::Malformed(_)) => Err(Refusal::Malformed {
                problem: error.to_string(),
            }),
        }
    }

    /// Applies one event, or refuses it and changes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<Outcome, Refusal> {
        if let Body::StepLog { .. } = event.body {
            return Ok(Outcome::NOT_A_ROUTING_EVENT);
        }
        let memo = event.idempotency_key.clone().map(|key| Memo {
            actor: event.actor.clone(),
            token: Token::Key(key),
        });
        let by_key = memo.as_ref().and_then(|memo| self.memory.recall(memo));
        if let Some(answer) = by_key.or_else(|| self.recall_task(event)) {
            return Ok(self.outcome(answer, true, Vec::new()));
        }

        let (sender, allowed) = (event.actor.kind, event.body.senders());
        if !allowed.include(sender) {
            return Err(Refusal::WrongSender { sender, allowed });
        }
        limits::check(event)?;
        let mut events = Vec::new();
        let (answer, keep) = self.dispatch(event, &mut events)?;
        if let Some(memo) = memo {
            self.memory.remember(memo, answer, keep, &mut self.runs);
        }
        Ok(self.outcome(answer, false, events))
    }

    fn dispatch(&mut self, event: &Event, out: &mut Vec<Event>) -> Result<(Answer, Keep), Refusal> {
        let run = match &event.body {
            Body::Task(task) => return self.route(event, task, out),
            Body::RunForget => {
                return self
                    .forget(event)
                    .map(|()| (Answer::Accepted, Keep::Recent));
            }
            Body::RunStarted { goal } => self.start(event, goal),
            Body::ApprovalRequest { approval_id } => {
                self.ask(event, Ask::Approval(approval_id.clone()), out)
            }
            Body::QuestionAsk { ask_id } => self.ask(event, Ask::Question(ask_id.clone()), out),
            Body::ApprovalResolved { approval_id } => {
                self.reply(event, Ask::Approval(approval_id.clone()), out)
            }
            Body::QuestionAnswered { ask_id } => {
                self.reply(event, Ask::Question(ask_id.clone()), out)
            }
            Body::RunPause => self.set_paused(event, true, out),
            Body::RunResume => self.set_paused(event, false, out),
            Body::Usage { scope, cost } => self.usage(event, *scope, *cost),
            Body::ContextUsage(context) => self.context(event, *context),
            Body::RunCompleted {
                summary,
                cost,
                direct,
            } => self.complete(event, summary, *cost, *direct, out),
            Body::RunFailed { error, cost } => self.fail(event, error, *cost, out),
            Body::RunCancel { reason } => self.cancel(event, reason.as_deref(), out),
            Body::LaneDelivered { lane_id } => {
                self.deliver(event, lane_id, Delivery::Delivered, out)
            }
            Body::LaneDeliveryFailed { lane_id } => {
                self.deliver(event, lane_id, Delivery::Failed, out)
            }
            _ => return Ok((Answer::Accepted, self.update_roster(event)?)),
        };
        Ok((Answer::Accepted, Keep::WithRun(run?)))
    }

    /// The answer that this harness got when it first sent a task with this id.
    fn recall_task(&self, event: &Event) -> Option<Answer> {
        let (Body::Task(task), ActorKind::Harness) = (&event.body, event.actor.kind) else {
            return None;
        };
        let flattened = self.memory.recall(&Memo {
            actor: event.actor.clone(),
            token: Token::Task(task.task_id.clone()),
        });
        flattened.or_else(|| {
            let lane = self.runs.find_lane(&task.task_id)?;
            let lead = &self.runs[self.runs[lane].lead()?];
            (self.directory[lead.harness].id == event.actor.id).then_some(Answer::Opened(lane))
        })
    }

    fn outcome(&self, answer: Answer, duplicate: bool, events: Vec<Event>) -> Outcome {
        let ack = match answer {
            Answer::Accepted => Ack::Accepted,
            Answer::Flattened(reason) => Ack::Flattened { reason },
            Answer::Opened(key) => {
                let lane = self.lane_at(key);
                Ack::Opened {
                    lane_id: lane.id().clone(),
                    run_id: lane.run().id().clone(),
                    space_id: lane.home().clone(),
                }
            }
        };
        Outcome {
            ack,
            duplicate,
            events,
        }
    }
}
