//! The protocol: what goes into the router and what comes out of it.

mod body;
mod number;
mod parse;
mod task;
mod words;

use serde::{Deserialize, Serialize};

use super::{IdempotencyKey, ParticipantId, RunId, SpaceId};
pub use body::{Body, ContextUsage, LaneUpdate};
pub use parse::ParseError;
pub use task::{Child, Request, Task, TrailStep};
pub use words::{ActorKind, Ask, Autonomy, Delivery, FlattenReason, Scope, Senders, State};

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
    /// Where it was sent. On a run that has started, none means the run's own space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space_id: Option<SpaceId>,
    /// The run that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<RunId>,
    /// Makes any later event with this actor and key a duplicate.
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

    pub(crate) fn is_from_router(&self) -> bool {
        self.actor == Actor::router()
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
        Self::system("router")
    }

    fn new(kind: ActorKind, id: ParticipantId) -> Self {
        Self { kind, id }
    }
}
