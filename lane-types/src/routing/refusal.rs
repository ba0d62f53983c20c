//! Why the router turns an event down.

use std::string::String;

use serde::Serialize;

use super::event::{Actor, ActorKind, Ask, Delivery, Senders, State};
use super::{ParticipantId, RunId, SpaceId, TaskId, limits};

/// Why an event was turned down. A refusal changes nothing, and its idempotency key stays unused.
///
/// Its JSON is tagged by `code`, and leaves the wording to `Display`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The text is no event.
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
    /// An amount is past [`limits::AMOUNT`].
    #[error("{what} may be at most {}", limits::AMOUNT)]
    TooCostly {
        /// Which amount.
        what: &'static str,
    },
    /// A direct space would pass [`limits::DIRECT_MEMBERS`].
    #[error("a direct space may have at most {} members", limits::DIRECT_MEMBERS)]
    TooManyMembers,
    /// Events of this type do not come from that kind of actor.
    #[error("only {allowed} may send this type of event, and its actor is a {sender}")]
    WrongSender {
        /// The kind that sent it.
        sender: ActorKind,
        /// Who may.
        allowed: Senders,
    },
    /// No participant of that kind has that id.
    #[error("no {} has been added with the id {:?}", actor.kind, actor.id)]
    UnknownActor {
        /// The event's actor, or a harness's owner.
        actor: Actor,
    },
    /// No person or harness has that id.
    #[error("no person or harness has been added with the id {participant_id:?}")]
    UnknownParticipant {
        /// The id.
        participant_id: ParticipantId,
    },
    /// No space has that id.
    #[error("no space has been opened with the id {space_id:?}")]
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
    /// A harness acted on another's run.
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
    /// A person replied to an ask that is not open.
    #[error("{ask} is not open on this run")]
    NotAsked {
        /// What they replied to.
        ask: Ask,
    },
    /// A lead spoke of delivering a lane that is not queued to it.
    #[error("lane {lane_id:?} is not queued to its lead: its delivery is {delivery}")]
    NotQueued {
        /// The lane.
        lane_id: TaskId,
        /// Where its delivery stands.
        delivery: Delivery,
    },
    /// A tree is forgotten whole, and this run is not its root.
    #[error("only a whole tree can be forgotten: name its root, run {root_id:?}")]
    NotRoot {
        /// The root.
        root_id: RunId,
    },
    /// A run in the tree to be forgotten is live, or its result is still owed.
    #[error(
        "the tree cannot be forgotten until run {run_id:?} has ended and nothing is owed for it"
    )]
    Unsettled {
        /// The first such run.
        run_id: RunId,
    },
}
