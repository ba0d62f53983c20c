//! A task as its lead sends it, and as its specialist receives it.

use std::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Autonomy;
use crate::routing::{ParticipantId, RunId, SpaceId, TaskId};

/// Work that a lead wants done on a lane.
///
/// ```
/// use lane_types::routing::event::{Autonomy, Task};
///
/// let task = Task {
///     autonomy: Some(Autonomy::One),
///     ..Task::to_specialist("lane_1", "researcher", "ada", "Find the flaky test")
/// };
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The id that its lane will have.
    pub task_id: TaskId,
    /// The specialist. With a `child` it is not needed, and not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<ParticipantId>,
    /// The person that the work is for. A task for nobody is flattened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<ParticipantId>,
    /// What is to be done.
    pub goal: String,
    /// Gives the work to a transient participant that the lead's harness drives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child: Option<Child>,
    /// What cards call the specialist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The space that the lane is to live in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home: Option<SpaceId>,
    /// One more space to show the lane in, if the lead is in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link_to: Option<SpaceId>,
    /// The most autonomy that the lane is to have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub autonomy: Option<Autonomy>,
    /// Where the wish came from. Passed on unread.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Value>,
    /// What the specialist must keep to. Passed on unread.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constraints: Option<Value>,
    /// When it is due. Passed on unread: the router has no clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Value>,
}

/// A participant that exists for one lane.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an object with `label`")]
pub struct Child {
    /// Its name.
    pub label: String,
}

/// The body of `run.requested`: a task that became a lane.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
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
    /// The lowest of what was asked, the specialist's own and the lead's.
    pub autonomy: Autonomy,
    /// The spaces that show the lane's route card, starting with the one it was sent from.
    pub link_to: Vec<SpaceId>,
    /// As in the task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child: Option<Child>,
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
pub struct TrailStep {
    /// Who.
    pub participant_id: ParticipantId,
    /// A lead's run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<RunId>,
    /// That run's goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
}

impl Task {
    /// A task for the harness `to`.
    pub fn to_specialist(
        task_id: impl Into<TaskId>,
        to: impl Into<ParticipantId>,
        on_behalf_of: impl Into<ParticipantId>,
        goal: impl Into<String>,
    ) -> Self {
        Self {
            to: Some(to.into()),
            ..Self::unaddressed(task_id.into(), on_behalf_of.into(), goal.into())
        }
    }

    /// A task for a transient child called `label`.
    pub fn to_child(
        task_id: impl Into<TaskId>,
        label: impl Into<String>,
        on_behalf_of: impl Into<ParticipantId>,
        goal: impl Into<String>,
    ) -> Self {
        let label = label.into();
        Self {
            child: Some(Child { label }),
            ..Self::unaddressed(task_id.into(), on_behalf_of.into(), goal.into())
        }
    }

    fn unaddressed(task_id: TaskId, on_behalf_of: ParticipantId, goal: String) -> Self {
        Self {
            task_id,
            to: None,
            on_behalf_of: Some(on_behalf_of),
            goal,
            child: None,
            label: None,
            home: None,
            link_to: None,
            autonomy: None,
            origin: None,
            constraints: None,
            deadline: None,
        }
    }
}
