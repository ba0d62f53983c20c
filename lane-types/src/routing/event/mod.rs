#![doc = include_str!("events.md")]

/// Declares an enum that is tagged by `type`, and an externally tagged twin to read it with.
/// Serde buffers an internally tagged enum, and then cannot say which field was wrong.
macro_rules! with_reader {
    (
        $(#[$doc:meta])*
        pub enum $name:ident, read by $reader:ident = $path:literal { $($variants:tt)* }
        $(and { $($unread:tt)* })?
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, Serialize)]
        #[serde(tag = "type")]
        #[non_exhaustive]
        pub enum $name { $($variants)* $($($unread)*)? }

        #[derive(Deserialize)]
        #[serde(remote = $path)]
        pub(super) enum $reader { $($variants)* }
    };
}

mod body;
mod enums;
mod notice;
mod parse;
mod surrogates;
mod task;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{IdempotencyKey, ParticipantId, RunId, SpaceId};
pub use body::{Body, ContextUsage};
pub use enums::{ActorKind, Ask, Autonomy, Delivery, FlattenReason, Scope, State};
pub use notice::{LaneUpdate, Notice, RunRequest, TrailStep};
pub use parse::ParseError;
pub(super) use task::PassedOn;
pub use task::{Assignee, Task};

/// One event. Its JSON is a flat object: the envelope's fields beside those of the body.
///
/// ```
/// use lane_types::routing::event::{Actor, Body, Event};
///
/// let pause = Event::new(Actor::person("ada"), Body::RunPause).on_run("run_1");
/// let json = r#"{"type":"run.pause","actor":{"kind":"person","id":"ada"},"run_id":"run_1"}"#;
/// assert_eq!(serde_json::to_string(&pause)?, json);
/// assert_eq!(Event::from_json(json)?, pause);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[must_use = "an event does nothing until the router applies it"]
pub struct Event {
    /// What happened.
    #[serde(flatten)]
    pub body: Body,
    /// Who sent it. The router believes this, so the host must have authenticated it.
    pub actor: Actor,
    /// The space that it was sent in. For a run that has started, `None` means the run's own space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space_id: Option<SpaceId>,
    /// The run that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<RunId>,
    /// If the same actor sends this event again with the same key, the router treats it as a duplicate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idempotency_key: Option<IdempotencyKey>,
}

/// The sender of an event.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(expecting = "an object with `kind` and `id`")]
pub struct Actor {
    /// What it is.
    pub kind: ActorKind,
    /// Who it is.
    pub id: ParticipantId,
}

impl Event {
    /// An event with nothing in its envelope but the actor.
    pub fn new(actor: Actor, body: Body) -> Self {
        Self {
            body,
            actor,
            space_id: None,
            run_id: None,
            idempotency_key: None,
        }
    }

    /// Sets `space_id`.
    pub fn in_space(mut self, space_id: impl Into<SpaceId>) -> Self {
        self.space_id = Some(space_id.into());
        self
    }

    /// Sets `run_id`.
    pub fn on_run(mut self, run_id: impl Into<RunId>) -> Self {
        self.run_id = Some(run_id.into());
        self
    }

    /// Sets `idempotency_key`.
    pub fn with_key(mut self, key: impl Into<IdempotencyKey>) -> Self {
        self.idempotency_key = Some(key.into());
        self
    }

    /// The router's notice, if this is one. A host may relay it under any system actor's name,
    /// but a person or a harness cannot speak for the router.
    pub fn notice(&self) -> Option<&Notice> {
        match &self.body {
            Body::Notice(notice) if self.actor.kind == ActorKind::System => Some(notice),
            _ => None,
        }
    }
}

impl Actor {
    /// A person.
    pub fn person(id: impl Into<ParticipantId>) -> Self {
        Self::new(ActorKind::Person, id.into())
    }

    /// A harness.
    pub fn harness(id: impl Into<ParticipantId>) -> Self {
        Self::new(ActorKind::Harness, id.into())
    }

    /// A part of the host.
    pub fn system(id: impl Into<ParticipantId>) -> Self {
        Self::new(ActorKind::System, id.into())
    }

    /// The actor of every event that the router emits.
    pub(crate) fn router() -> Self {
        static ROUTER: LazyLock<Actor> = LazyLock::new(|| Actor::system("router"));
        ROUTER.clone()
    }

    fn new(kind: ActorKind, id: ParticipantId) -> Self {
        Self { kind, id }
    }
}
