//! What comes out when the router takes an event.

use serde::{Deserialize, Serialize};

use super::event::{Event, FlattenReason};
use super::{RunId, SpaceId, TaskId};

/// What came of an event that was not refused.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer for the sender.
    pub ack: Ack,
    /// Whether the event was a repeat. Then `ack` is the first answer again, and nothing was done.
    pub duplicate: bool,
    /// What the host must now append to the spaces that they name, in this order.
    pub events: Vec<Event>,
}

/// The router's answer to the sender of an event. Its JSON is tagged by `outcome`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ack {
    /// The event was applied.
    Accepted,
    /// The task opened a lane.
    #[non_exhaustive]
    Opened {
        /// The lane, which has its task's id.
        lane_id: TaskId,
        /// The specialist's run.
        run_id: RunId,
        /// The lane's home.
        space_id: SpaceId,
        /// The run that sent the task.
        lead_run_id: RunId,
    },
    /// The task opened no lane, so the work stays with the lead.
    #[non_exhaustive]
    Flattened {
        /// The task.
        task_id: TaskId,
        /// Why.
        reason: FlattenReason,
        /// The run that sent the task.
        lead_run_id: RunId,
    },
    /// The event is of a type that is the host's business, and nothing was done.
    NotARoutingEvent,
}

impl Outcome {
    pub(crate) const NOT_A_ROUTING_EVENT: Self = Self {
        ack: Ack::NotARoutingEvent,
        duplicate: false,
        events: Vec::new(),
    };
}
