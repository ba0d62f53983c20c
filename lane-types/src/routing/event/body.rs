//! The events that come in: each one's name, its fields and who may send it.

use std::ops::Not;

use serde::{Deserialize, Deserializer, Serialize};

use super::{ActorKind, Autonomy, Notice, Scope, Task};
use crate::json_number;
use crate::routing::{AskId, Cost, ParticipantId, TaskId, Usd};

with_reader!(
    /// What an event says. Its space and run are in the [envelope](super::Event).
    pub enum Body, read by BodyReader = "Body" {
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
            /// The router passes it on in `run.requested`, and does not enforce it.
            #[serde(skip_serializing_if = "Option::is_none")]
            budget_usd: Option<Usd>,
        },
        /// `harness.removed`, from the system: ends the harness's runs and takes it out of every space.
        #[serde(rename = "harness.removed")]
        HarnessRemoved {
            /// The harness to remove.
            harness_id: ParticipantId,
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
        /// `space.closed`, from the system: cancels what runs in the space or was sent from it.
        #[serde(rename = "space.closed", deserialize_with = "no_fields")]
        SpaceClosed,
        /// `run.forget`, from the system: drops an ended run and the lanes below it, once nothing is owed.
        #[serde(rename = "run.forget", deserialize_with = "no_fields")]
        RunForget,
        /// `run.started`, from a harness. If the run exists, this only says that its harness has
        /// taken it up.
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
        /// `approval.resolved`, from a person or the system.
        #[serde(rename = "approval.resolved")]
        ApprovalResolved {
            /// An open approval.
            approval_id: AskId,
        },
        /// `question.answered`, from a person or the system.
        #[serde(rename = "question.answered")]
        QuestionAnswered {
            /// An open question.
            ask_id: AskId,
        },
        /// `approval.withdrawn`, from the harness that asked or the system: nobody decided.
        #[serde(rename = "approval.withdrawn")]
        ApprovalWithdrawn {
            /// An open approval.
            approval_id: AskId,
        },
        /// `question.withdrawn`, from the harness that asked or the system: nobody answered.
        #[serde(rename = "question.withdrawn")]
        QuestionWithdrawn {
            /// An open question.
            ask_id: AskId,
        },
        /// `run.pause`, from a person or the system: holds the run and every lane below it. The
        /// router tells each harness that must stop.
        #[serde(rename = "run.pause", deserialize_with = "no_fields")]
        RunPause,
        /// `run.resume`, from a person or the system: lifts the pause on that one run. The router
        /// tells each harness that may go on.
        #[serde(rename = "run.resume", deserialize_with = "no_fields")]
        RunResume,
        /// `usage`, from a harness, even after the run's ending.
        #[serde(rename = "usage")]
        Usage {
            /// What the cost covers.
            scope: Scope,
            /// The cost. `None` leaves the run's total as it is.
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
        /// `run.failed`, from a harness or the system. If the system sent it, the router tells the
        /// run's harness.
        #[serde(rename = "run.failed")]
        RunFailed {
            /// What went wrong.
            error: String,
            /// The run's own total.
            #[serde(skip_serializing_if = "Option::is_none")]
            cost: Option<Cost>,
        },
        /// `run.cancel`, from a person, the lane's lead or the system: cancels the run and every lane
        /// below it. The router tells each harness that must stop.
        #[serde(rename = "run.cancel")]
        RunCancel {
            /// Why the run is cancelled.
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
        },
        /// `lane.delivered`, from the lane's lead.
        #[serde(rename = "lane.delivered")]
        LaneDelivered {
            /// A lane whose result is queued to its lead.
            lane_id: TaskId,
        },
        /// `lane.delivery_failed`, from the lane's lead or the system.
        #[serde(rename = "lane.delivery_failed")]
        LaneDeliveryFailed {
            /// A lane whose result is queued to its lead.
            lane_id: TaskId,
        },
    } and {
        /// One of the events that only the router sends.
        #[serde(untagged)]
        Notice(Notice),
    }
);

/// How full one run's context is. Unlike a cost, it is not added to the leads above.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContextUsage {
    /// Tokens in use.
    #[serde(deserialize_with = "json_number::whole")]
    pub used_tokens: u64,
    /// Tokens that fit.
    #[serde(deserialize_with = "json_number::whole")]
    pub limit_tokens: u64,
}

impl Body {
    /// The kinds of actor that the router takes this from.
    pub(crate) fn senders(&self) -> &'static [ActorKind] {
        use ActorKind::{Harness, Person, System};

        match self {
            Self::PersonAdded { .. }
            | Self::HarnessAdded { .. }
            | Self::HarnessRemoved { .. }
            | Self::SpaceOpened { .. }
            | Self::SpaceJoined { .. }
            | Self::SpaceLeft { .. }
            | Self::SpaceClosed
            | Self::RunForget => &[System],
            Self::RunStarted { .. }
            | Self::Task(_)
            | Self::ApprovalRequest { .. }
            | Self::QuestionAsk { .. }
            | Self::Usage { .. }
            | Self::ContextUsage(_)
            | Self::RunCompleted { .. }
            | Self::LaneDelivered { .. } => &[Harness],
            Self::ApprovalWithdrawn { .. }
            | Self::QuestionWithdrawn { .. }
            | Self::RunFailed { .. }
            | Self::LaneDeliveryFailed { .. } => &[Harness, System],
            Self::ApprovalResolved { .. }
            | Self::QuestionAnswered { .. }
            | Self::RunPause
            | Self::RunResume => &[Person, System],
            Self::RunCancel { .. } => &[Person, Harness, System],
            Self::Notice(_) => &[],
        }
    }
}

fn no_fields<'de, D: Deserializer<'de>>(fields: D) -> Result<(), D::Error> {
    serde::de::IgnoredAny::deserialize(fields).map(drop)
}
