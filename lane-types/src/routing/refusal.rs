//! Why the router turns an event down.

use serde::Serialize;

use super::event::{Actor, ActorKind, Ask, Delivery, State};
use super::{IdempotencyKey, ParticipantId, RunId, SpaceId, TaskId, limits};

/// Why an event was turned down. A refusal changes nothing, and its idempotency key stays unused.
///
/// Its JSON has a `code` and the variant's fields. `Display` gives the message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The text is not an event.
    #[error("{problem}")]
    Malformed {
        /// What is wrong with it.
        #[serde(skip)]
        problem: String,
    },
    /// A field that this event needs is absent or empty.
    #[error("`{field}` is missing or empty")]
    Missing {
        /// Its name.
        field: &'static str,
    },
    /// A text is past its [limit](limits).
    #[error("`{field}` is too long: it has {bytes} bytes, and the limit is {limit}")]
    TooLong {
        /// Its name.
        field: &'static str,
        /// Its length.
        bytes: usize,
        /// The most that it may have.
        limit: usize,
    },
    /// An amount is past its [limit](limits).
    #[error("{what} may be at most {}", limits::AMOUNT)]
    TooCostly {
        /// Which amount.
        what: &'static str,
    },
    /// A direct space would pass its [limit](limits) of members.
    #[error("a direct space may have at most {} members", limits::DIRECT_MEMBERS)]
    TooManyMembers,
    /// Events of this type do not come from that kind of actor.
    #[error(
        "only {} may send this type of event, and its actor is a {sender}",
        either(allowed)
    )]
    WrongSender {
        /// The kind that sent it.
        sender: ActorKind,
        /// The kinds that may send it. This is empty for an event that only the router sends.
        allowed: &'static [ActorKind],
    },
    /// The actor has used this idempotency key on a different event.
    #[error(
        "the idempotency key {idempotency_key:?} was used on a different event: give each event its own"
    )]
    KeyReused {
        /// The key.
        idempotency_key: IdempotencyKey,
    },
    /// No participant of that kind has that id.
    #[error("there is no {} with the id {:?}", actor.kind, actor.id)]
    UnknownActor {
        /// The event's actor, or a harness's owner.
        actor: Actor,
    },
    /// No person or harness has that id.
    #[error("there is no person or harness with the id {participant_id:?}")]
    UnknownParticipant {
        /// The id.
        participant_id: ParticipantId,
    },
    /// No space has that id.
    #[error("there is no space with the id {space_id:?}")]
    UnknownSpace {
        /// The id.
        space_id: SpaceId,
    },
    /// No run has that id.
    #[error("run {run_id:?} has not started, or has been forgotten")]
    UnknownRun {
        /// The id.
        run_id: RunId,
    },
    /// No lane has that id.
    #[error("lane {lane_id:?} never opened, or has been forgotten")]
    UnknownLane {
        /// The id.
        lane_id: TaskId,
    },
    /// A participant has that id already.
    #[error("there is already a participant with the id {participant_id:?}")]
    ParticipantExists {
        /// The id.
        participant_id: ParticipantId,
    },
    /// A space has that id already.
    #[error("there is already a space with the id {space_id:?}")]
    SpaceExists {
        /// The id.
        space_id: SpaceId,
    },
    /// The space has been closed.
    #[error("space {space_id:?} has been closed")]
    SpaceClosed {
        /// The space.
        space_id: SpaceId,
    },
    /// A harness acted on a run that belongs to another harness.
    #[error("run {run_id:?} belongs to another harness")]
    NotOwnRun {
        /// The run.
        run_id: RunId,
    },
    /// A harness tried to cancel or deliver a run that it did not route.
    #[error("run {run_id:?} is not a lane that this harness leads")]
    NotLead {
        /// The run.
        run_id: RunId,
    },
    /// A harness acted in a space that it is not in.
    #[error("this harness is not in space {space_id:?}")]
    NotInSpace {
        /// The space.
        space_id: SpaceId,
    },
    /// A person acted on a run that they cannot see.
    #[error("this person is neither in the space of run {run_id:?} nor in one with its route card")]
    OutOfSight {
        /// The run.
        run_id: RunId,
    },
    /// The run has ended, and its first ending stands.
    #[error("run {run_id:?} has already ended as {state}")]
    Ended {
        /// The run.
        run_id: RunId,
        /// How it ended.
        state: State,
    },
    /// A paused run sent a task. The same event can be sent again once the run is resumed.
    #[error(
        "run {run_id:?} is paused, so it cannot send a task: send it again once run {paused_by:?} is resumed"
    )]
    Paused {
        /// The run that sent the task.
        run_id: RunId,
        /// The nearest run whose pause holds it: itself, or a lead above it.
        paused_by: RunId,
    },
    /// The ask to be answered or withdrawn is not open.
    #[error("{ask} is not open on this run")]
    NotAsked {
        /// The ask.
        ask: Ask,
    },
    /// The lane to be delivered, or given up, is not queued to its lead.
    #[error("lane {lane_id:?} is not queued to its lead: its delivery is {delivery}")]
    NotQueued {
        /// The lane.
        lane_id: TaskId,
        /// Where its delivery stands.
        delivery: Delivery,
    },
    /// `run.forget` came too early: the run or a lane below it is still live, or still has a result
    /// that its lead has not delivered.
    #[error("run {run_id:?} cannot be forgotten until it has ended and nothing is owed for it")]
    Unsettled {
        /// The first such run.
        run_id: RunId,
    },
}

fn either(kinds: &[ActorKind]) -> String {
    let name = |kind: &ActorKind| match kind {
        ActorKind::System => "the system".into(),
        _ => format!("a {kind}"),
    };
    match kinds {
        [] => "the router".to_string(),
        _ => kinds.iter().map(name).collect::<Vec<_>>().join(" or "),
    }
}
