//! The events that only the router sends.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::task::Child;
use super::{Autonomy, Delivery, FlattenReason, State};
use crate::routing::{ParticipantId, RunId, SpaceId, TaskId, Usd};

with_reader!(
    /// An event that only the router sends. The router does not apply one that it is given.
    pub enum Notice, read by NoticeReader = "Notice" {
        /// `run.requested`: in a new lane's home, on its run.
        #[serde(rename = "run.requested")]
        RunRequested(Box<RunRequest>),
        /// `lane.updated`: in each linked space, on the lead's run.
        #[serde(rename = "lane.updated")]
        LaneUpdated(LaneUpdate),
        /// `step.log`: on the lead's run, for a task that was flattened.
        #[serde(rename = "step.log")]
        #[non_exhaustive]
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

/// The body of `run.requested`: a task that became a lane.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunRequest {
    /// The lane.
    pub lane_id: TaskId,
    /// What is to be done.
    pub goal: String,
    /// The person that the work is for.
    pub on_behalf_of: ParticipantId,
    /// The harness that sent the task. It drives the run if there is a `child`.
    pub requested_by: ParticipantId,
    /// The harness, or the transient child, that is to do the work.
    pub specialist_id: ParticipantId,
    /// The person, then each lead down to the one that sent the task.
    pub trail: Vec<TrailStep>,
    /// The lowest of three: the autonomy that the task asked for, the specialist's and the lead's.
    pub autonomy: Autonomy,
    /// The budget of the harness that drives the run, for that harness to enforce.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget_usd: Option<Usd>,
    /// The spaces that show the lane's route card, starting with the one it was sent from.
    pub link_to: Vec<SpaceId>,
    /// The label of the transient child, if the task was for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "write_child", deserialize_with = "read_child")]
    pub child: Option<String>,
    /// As in the task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// As in the task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Value>,
    /// As in the task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constraints: Option<Value>,
    /// As in the task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Value>,
}

/// The person, or one of the leads, that a lane's work came through.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrailStep {
    /// The person or the lead.
    pub participant_id: ParticipantId,
    /// A lead's run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<RunId>,
    /// That run's goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
}

/// The body of `lane.updated`: a lane opened, or its state, delivery or `open_asks` changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaneUpdate {
    /// The lane.
    pub lane_id: TaskId,
    /// Where its run stands.
    pub state: State,
    /// Where its result stands.
    pub delivery: Delivery,
    /// How many asks are open on it and on the lanes below it.
    #[serde(default)]
    pub open_asks: usize,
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

#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
fn write_child<S: Serializer>(label: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let child = label.clone().map(|label| Child { label });
    child.serialize(serializer)
}

fn read_child<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|Child { label }| label))
}
