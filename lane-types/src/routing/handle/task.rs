//! A task between its sending and the router's answer.

use super::envelope::Envelope;
use super::{Lane, Live};
use crate::routing::event::FlattenReason;
use crate::routing::{Ack, TaskId};

/// A task that has been sent, and is not known to be a lane.
#[derive(Debug)]
#[must_use = "give it the router's answer to learn whether it became a lane"]
pub struct SentTask {
    lead: Envelope,
    task_id: TaskId,
}

/// What became of a task.
#[derive(Debug)]
#[must_use = "a flattened task is still the lead's to do"]
pub enum Routed {
    /// It opened a lane.
    Lane(Lane<Live>),
    /// It opened none.
    Flattened(FlattenedTask),
}

/// A task that opened no lane. There is nothing to hear, cancel or deliver.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FlattenedTask {
    /// The task.
    pub task_id: TaskId,
    /// Why it opened no lane.
    pub reason: FlattenReason,
}

/// The acknowledgement was for some other event. This gives the task back.
#[derive(Debug, thiserror::Error)]
#[error("that acknowledgement does not answer task {:?}", .0.task_id)]
pub struct WrongAck(pub SentTask);

impl SentTask {
    pub(super) fn new(lead: Envelope, task_id: TaskId) -> Self {
        Self { lead, task_id }
    }

    /// Takes the router's answer to this task. The answer to a repeat of the task serves as well.
    ///
    /// The answer does not say what has happened to the lane since. After a restart, use
    /// [`Handles`](super::Handles) instead.
    pub fn acknowledged(self, ack: &Ack) -> Result<Routed, WrongAck> {
        let is_mine = |task_id, lead| task_id == &self.task_id && lead == &self.lead.run_id;
        match ack {
            Ack::Opened {
                lane_id,
                run_id,
                lead_run_id,
                ..
            } if is_mine(lane_id, lead_run_id) => Ok(Routed::Lane(Lane::new(
                self.lead,
                self.task_id,
                run_id.clone(),
            ))),
            Ack::Flattened {
                task_id,
                reason,
                lead_run_id,
            } if is_mine(task_id, lead_run_id) => Ok(Routed::Flattened(FlattenedTask {
                task_id: self.task_id,
                reason: *reason,
            })),
            _ => Err(WrongAck(self)),
        }
    }
}
