//! A task as its lead sends it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Autonomy, ParseError};
use crate::routing::{ParticipantId, SpaceId, TaskId};

/// Work that a lead wants done on a lane. Fields may be added, so start from a constructor.
///
/// ```
/// use lane_types::routing::event::{Autonomy, Task};
///
/// let task = Task {
///     autonomy: Some(Autonomy::Two),
///     ..Task::to_specialist("lane_1", "researcher", "ada", "Find the flaky test")
/// };
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The id that its lane will have.
    pub task_id: TaskId,
    /// Who is to do it.
    #[serde(flatten)]
    pub to: Assignee,
    /// The person that the work is for. A task for nobody is flattened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<ParticipantId>,
    /// What is to be done.
    pub goal: String,
    /// What cards call the specialist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The space that the lane is to live in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home: Option<SpaceId>,
    /// One more space to show the lane in, if the lead is in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link_to: Option<SpaceId>,
    /// The most autonomy that the lane is to have. `None` means level 1, which asks first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub autonomy: Option<Autonomy>,
    /// Where the request came from. Passed on unread.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Value>,
    /// What the specialist must keep to. Passed on unread.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constraints: Option<Value>,
    /// When it is due. Passed on unread: the router has no clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Value>,
}

/// Who is to do a task. In JSON it is the task's field `to` or `child`. If a task has both, `child` counts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "AssigneeFields")]
#[non_exhaustive]
pub enum Assignee {
    /// The harness with this id.
    #[serde(rename(serialize = "to"))]
    Specialist(ParticipantId),
    /// A participant that exists for one lane, and that the lead's harness drives.
    #[serde(rename(serialize = "child"))]
    Child {
        /// Its name.
        label: String,
    },
}

#[derive(Deserialize)]
struct AssigneeFields {
    to: Option<ParticipantId>,
    child: Option<Child>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with `label`")]
pub(super) struct Child {
    pub(super) label: String,
}

impl TryFrom<AssigneeFields> for Assignee {
    type Error = ParseError;

    fn try_from(fields: AssigneeFields) -> Result<Self, ParseError> {
        match (fields.child, fields.to) {
            (Some(Child { label }), _) => Ok(Self::Child { label }),
            (None, Some(specialist)) => Ok(Self::Specialist(specialist)),
            (None, None) => Err(ParseError::NoAssignee),
        }
    }
}

/// The parts of a task that the router does not read.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PassedOn {
    pub(crate) origin: Option<Value>,
    pub(crate) constraints: Option<Value>,
    pub(crate) deadline: Option<Value>,
}

impl Task {
    /// A task for the harness `to`.
    pub fn to_specialist(
        task_id: impl Into<TaskId>,
        to: impl Into<ParticipantId>,
        on_behalf_of: impl Into<ParticipantId>,
        goal: impl Into<String>,
    ) -> Self {
        let to = Assignee::Specialist(to.into());
        Self::new(task_id.into(), to, on_behalf_of.into(), goal.into())
    }

    /// A task for a transient child called `label`.
    pub fn to_child(
        task_id: impl Into<TaskId>,
        label: impl Into<String>,
        on_behalf_of: impl Into<ParticipantId>,
        goal: impl Into<String>,
    ) -> Self {
        let to = Assignee::Child {
            label: label.into(),
        };
        Self::new(task_id.into(), to, on_behalf_of.into(), goal.into())
    }

    /// Its `origin`, `constraints` and `deadline` as the JSON of a [`PassedOn`], if it has any.
    pub(crate) fn passed_on(&self) -> Option<String> {
        let is_absent = |part: &Option<Value>| part.as_ref().is_none_or(Value::is_null);
        if is_absent(&self.origin) && is_absent(&self.constraints) && is_absent(&self.deadline) {
            return None;
        }
        let parts = PassedOn {
            origin: self.origin.clone(),
            constraints: self.constraints.clone(),
            deadline: self.deadline.clone(),
        };
        Some(serde_json::to_string(&parts).expect("a `Value` is always JSON"))
    }

    fn new(task_id: TaskId, to: Assignee, on_behalf_of: ParticipantId, goal: String) -> Self {
        Self {
            task_id,
            to,
            on_behalf_of: Some(on_behalf_of),
            goal,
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
