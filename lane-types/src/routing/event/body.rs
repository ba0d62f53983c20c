//! Each type of event: its name, its fields and who may send it.

use std::{boxed::Box, ops::Not, string::String, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize};

use super::{Autonomy, Delivery, FlattenReason, Request, Scope, Senders, State, Task, number};
use crate::routing::{AskId, Cost, ParticipantId, TaskId, Usd};

/// Declares the enum, tagged by `type` for writing, and an externally tagged twin for reading.
/// Serde buffers an internally tagged enum, and then cannot say which field was wrong.
macro_rules! with_reader {
    ($(#[$doc:meta])* pub enum Body $variants:tt) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, Serialize)]
        #[serde(tag = "type")]
        #[non_exhaustive]
        pub enum Body $variants

        #[derive(Deserialize)]
        #[serde(remote = "Body")]
        pub(super) enum BodyReader $variants
    };
}

with_reader!(
    /// What an event says. Its space and run are in the [envelope](super::Event).
    pub enum Body {
        /// `person.added`, from the system.
        #[serde(rename = "person.added")]
        PersonAdded {
            /// The new id.
            person_id: ParticipantId,
            /// What cards call them.
            #[serde(skip_serializing_if = "Option::is_none")]
            name: Option<String>,
        },
        /// `harness.added`, from the system.
        #[serde(rename = "harness.added")]
        HarnessAdded {
            /// The new id.
            harness_id: ParticipantId,
            /// What cards call it.
            name: String,
            /// The person that it belongs to.
            owner: ParticipantId,
            /// The most autonomy that its runs may have.
            autonomy: Autonomy,
            /// Carried for the host, and not enforced.
            #[serde(skip_serializing_if = "Option::is_none")]
            budget_usd: Option<Usd>,
        },
        /// `space.opened`, from the system, or from the router when it opens a home.
        #[serde(rename = "space.opened")]
        SpaceOpened {
            /// Who is in it.
            members: Vec<ParticipantId>,
            /// Its name.
            #[serde(skip_serializing_if = "Option::is_none")]
            title: Option<String>,
            /// Who asked for it.
            #[serde(skip_serializing_if = "Option::is_none")]
            opened_by: Option<ParticipantId>,
            /// Whether it is the default home for the person and the harness in it.
            #[serde(default, skip_serializing_if = "Not::not")]
            direct: bool,
        },
        /// `space.joined`, from the system.
        #[serde(rename = "space.joined")]
        SpaceJoined {
            /// Who joined.
            participant_id: ParticipantId,
        },
        /// `space.left`, from the system.
        #[serde(rename = "space.left")]
        SpaceLeft {
            /// Who left.
            participant_id: ParticipantId,
        },
        /// `run.forget`, from the system: drops an ended run and its lanes, once nothing is owed.
        #[serde(rename = "run.forget", deserialize_with = "no_fields")]
        RunForget,
        /// `run.started`, from a harness. On a run that exists it only restates.
        #[serde(rename = "run.started")]
        RunStarted {
            /// What the run is for.
            goal: String,
        },
        /// `task`, from a harness, on the lead's run.
        #[serde(rename = "task")]
        Task(Box<Task>),
        /// `approval.request`, from a harness: the run waits.
        #[serde(rename = "approval.request")]
        ApprovalRequest {
            /// What the reply will cite.
            approval_id: AskId,
        },
        /// `question.ask`, from a harness: the run waits.
        #[serde(rename = "question.ask")]
        QuestionAsk {
            /// What the reply will cite.
            ask_id: AskId,
        },
        /// `approval.resolved`, from a person.
        #[serde(rename = "approval.resolved")]
        ApprovalResolved {
            /// An open approval.
            approval_id: AskId,
        },
        /// `question.answered`, from a person.
        #[serde(rename = "question.answered")]
        QuestionAnswered {
            /// An open question.
            ask_id: AskId,
        },
        /// `run.pause`, from a person: the run shows as waiting.
        #[serde(rename = "run.pause", deserialize_with = "no_fields")]
        RunPause,
        /// `run.resume`, from a person.
        #[serde(rename = "run.resume", deserialize_with = "no_fields")]
        RunResume,
        /// `usage`, from a harness, even after the run's ending.
        #[serde(rename = "usage")]
        Usage {
            /// What the cost covers.
            scope: Scope,
            /// None leaves the total as it is.
            #[serde(skip_serializing_if = "Option::is_none")]
            cost: Option<Cost>,
        },
        /// `context.usage`, from a harness.
        #[serde(rename = "context.usage")]
        ContextUsage(ContextUsage),
        /// `run.completed`, from a harness.
        #[serde(rename = "run.completed")]
        RunCompleted {
            /// The result.
            summary: String,
            /// The run's own total.
            #[serde(skip_serializing_if = "Option::is_none")]
            cost: Option<Cost>,
            /// Whether the specialist told the person itself, so that the lead owes nothing.
            #[serde(default, skip_serializing_if = "Not::not")]
            direct: bool,
        },
        /// `run.failed`, from a harness.
        #[serde(rename = "run.failed")]
        RunFailed {
            /// What went wrong.
            error: String,
            /// The run's own total.
            #[serde(skip_serializing_if = "Option::is_none")]
            cost: Option<Cost>,
        },
        /// `run.cancel`, from a person or the lane's lead, and from the router in each lane's home.
        #[serde(rename = "run.cancel")]
        RunCancel {
            /// Why.
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
        },
        /// `lane.delivered`, from the lane's lead.
        #[serde(rename = "lane.delivered")]
        LaneDelivered {
            /// A lane that is queued to it.
            lane_id: TaskId,
        },
        /// `lane.delivery_failed`, from the lane's lead.
        #[serde(rename = "lane.delivery_failed")]
        LaneDeliveryFailed {
            /// A lane that is queued to it.
            lane_id: TaskId,
        },
        /// `run.requested`, from the router: in a new lane's home, on its run.
        #[serde(rename = "run.requested")]
        RunRequested(Box<Request>),
        /// `lane.updated`, from the router: in each linked space, on the lead's run.
        #[serde(rename = "lane.updated")]
        LaneUpdated(LaneUpdate),
        /// `step.log`, from the router: on the lead's run, for a task that was flattened.
        #[serde(rename = "step.log")]
        StepLog {
            /// The task.
            task_id: TaskId,
            /// Why it opened no lane.
            reason: FlattenReason,
            /// The same, as a sentence that quotes the goal.
            text: String,
        },
    }
);

/// How full one run's context is. It does not roll up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContextUsage {
    /// Tokens in use.
    #[serde(deserialize_with = "number::whole")]
    pub used_tokens: u64,
    /// Tokens that fit.
    #[serde(deserialize_with = "number::whole")]
    pub limit_tokens: u64,
}

/// The body of `lane.updated`: a lane opened, or its state or delivery changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaneUpdate {
    /// The lane.
    pub lane_id: TaskId,
    /// Where its run stands.
    pub state: State,
    /// Where its result stands.
    pub delivery: Delivery,
    /// A completed lane's summary, or a failed one's error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// The lane's own cost, once it has reported one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_usd: Option<Usd>,
    /// The cost of all lanes below it, once there is any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lanes_cost_usd: Option<Usd>,
}

impl Body {
    pub(crate) fn senders(&self) -> Senders {
        match self {
            Self::PersonAdded { .. }
            | Self::HarnessAdded { .. }
            | Self::SpaceOpened { .. }
            | Self::SpaceJoined { .. }
            | Self::SpaceLeft { .. }
            | Self::RunForget => Senders::System,
            Self::RunStarted { .. }
            | Self::Task(_)
            | Self::ApprovalRequest { .. }
            | Self::QuestionAsk { .. }
            | Self::Usage { .. }
            | Self::ContextUsage(_)
            | Self::RunCompleted { .. }
            | Self::RunFailed { .. }
            | Self::LaneDelivered { .. }
            | Self::LaneDeliveryFailed { .. } => Senders::Harness,
            Self::ApprovalResolved { .. }
            | Self::QuestionAnswered { .. }
            | Self::RunPause
            | Self::RunResume => Senders::Person,
            Self::RunCancel { .. } => Senders::PersonOrLead,
            Self::RunRequested(_) | Self::LaneUpdated(_) | Self::StepLog { .. } => Senders::Router,
        }
    }
}

fn no_fields<'de, D: Deserializer<'de>>(fields: D) -> Result<(), D::Error> {
    serde::de::IgnoredAny::deserialize(fields).map(drop)
}
