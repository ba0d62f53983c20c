//! A harness's own run, as a lead or as a specialist.

use std::marker::PhantomData;

use super::envelope::Envelope;
use super::{Ended, Live, SentTask};
use crate::routing::event::{Ask, Body, ContextUsage, Event, Notice, Scope, Task};
use crate::routing::{AskId, Cost, ParticipantId, RunId, SpaceId, limits};

/// A run that this harness drives.
#[derive(Debug)]
pub struct Run<State> {
    envelope: Envelope,
    state: PhantomData<State>,
}

/// The event given to [`Run::accept`] is not a `run.requested` from the router.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("only the router's `run.requested`, with its space and run, can be accepted")]
#[non_exhaustive]
pub struct NotARequest;

impl<State> Run<State> {
    pub(super) fn new(envelope: Envelope) -> Self {
        let state = PhantomData;
        Self { envelope, state }
    }

    /// The run's id.
    pub fn id(&self) -> &RunId {
        &self.envelope.run_id
    }
}

impl Run<Live> {
    /// Starts a run that no one routed, with its `run.started`.
    pub fn start(
        harness: impl Into<ParticipantId>,
        space_id: impl Into<SpaceId>,
        run_id: impl Into<RunId>,
        goal: impl Into<String>,
    ) -> (Self, Event) {
        let envelope = Envelope {
            harness: harness.into(),
            space_id: space_id.into(),
            run_id: run_id.into(),
        };
        let started = envelope.event(Body::RunStarted { goal: goal.into() });
        (Self::new(envelope), started)
    }

    /// Takes up a `run.requested`, as its specialist or as the lead that drives its child. The
    /// `run.started` that this returns tells the router that the work has begun.
    pub fn accept(requested: &Event) -> Result<(Self, Event), NotARequest> {
        let (Some(Notice::RunRequested(request)), Some(space_id), Some(run_id)) =
            (requested.notice(), &requested.space_id, &requested.run_id)
        else {
            return Err(NotARequest);
        };
        let harness = match request.child {
            Some(_) => &request.requested_by,
            None => &request.specialist_id,
        };
        Ok(Self::start(
            harness.clone(),
            space_id.clone(),
            run_id.clone(),
            &request.goal,
        ))
    }

    /// Sends a task. Only the router's answer says whether it became a lane.
    pub fn task(&self, task: Task) -> (SentTask, Event) {
        let sent = SentTask::new(self.envelope.clone(), task.task_id.clone());
        (sent, self.envelope.event(Body::Task(Box::new(task))))
    }

    /// The event that asks a person for an approval. The run then shows as waiting.
    pub fn request_approval(&self, approval_id: impl Into<AskId>) -> Event {
        let approval_id = approval_id.into();
        self.envelope.event(Body::ApprovalRequest { approval_id })
    }

    /// The event that asks a person a question. The run then shows as waiting.
    pub fn ask_question(&self, ask_id: impl Into<AskId>) -> Event {
        let ask_id = ask_id.into();
        self.envelope.event(Body::QuestionAsk { ask_id })
    }

    /// Takes back an ask that no longer needs an answer.
    pub fn withdraw(&self, ask: Ask) -> Event {
        self.envelope.event(match ask {
            Ask::Approval(approval_id) => Body::ApprovalWithdrawn { approval_id },
            Ask::Question(ask_id) => Body::QuestionWithdrawn { ask_id },
        })
    }

    /// Reports a cost.
    pub fn usage(&self, scope: Scope, cost: Cost) -> Event {
        let cost = Some(cost);
        self.envelope.event(Body::Usage { scope, cost })
    }

    /// Reports how full the context is.
    pub fn context_usage(&self, context: ContextUsage) -> Event {
        self.envelope.event(Body::ContextUsage(context))
    }

    /// Ends with a result, which a lane's lead then owes to the person. `cost` is the run's total.
    /// Here and in the other endings, a text past [`limits::TEXT_BYTES`] is cut.
    pub fn complete(self, summary: impl Into<String>, cost: Option<Cost>) -> (Run<Ended>, Event) {
        self.end(Body::RunCompleted {
            summary: limits::cut(&summary.into()),
            cost,
            direct: false,
        })
    }

    /// Ends with a result that this harness has told the person itself.
    pub fn complete_directly(
        self,
        summary: impl Into<String>,
        cost: Option<Cost>,
    ) -> (Run<Ended>, Event) {
        self.end(Body::RunCompleted {
            summary: limits::cut(&summary.into()),
            cost,
            direct: true,
        })
    }

    /// Ends with an error. `cost` is the run's total.
    pub fn fail(self, error: impl Into<String>, cost: Option<Cost>) -> (Run<Ended>, Event) {
        let error = limits::cut(&error.into());
        self.end(Body::RunFailed { error, cost })
    }

    /// Notes that someone else ended the run. The router knows, so there is nothing to send.
    pub fn cancelled(self) -> Run<Ended> {
        Run::new(self.envelope)
    }

    fn end(self, ending: Body) -> (Run<Ended>, Event) {
        let event = self.envelope.event(ending);
        (Run::new(self.envelope), event)
    }
}

impl Run<Ended> {
    /// Reports a cost that came in after the ending. It still counts.
    pub fn late_usage(&self, scope: Scope, cost: Cost) -> Event {
        let cost = Some(cost);
        self.envelope.event(Body::Usage { scope, cost })
    }
}
