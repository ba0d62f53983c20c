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
    /// The events that the router emits. The host must append each to the space that it names, in
    /// this order.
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
        /// Why it opened no lane.
        reason: FlattenReason,
        /// The run that sent the task.
        lead_run_id: RunId,
    },
    /// The router does not handle events of this type, so it did nothing.
    NotARoutingEvent,
}

impl Outcome {
    pub(crate) const NOT_A_ROUTING_EVENT: Self = Self {
        ack: Ack::NotARoutingEvent,
        duplicate: false,
        events: Vec::new(),
    };
}
