//! The state machine. Checking an event reads the state and gives a `Change`; making that change
//! cannot fail. That is why a refusal changes nothing.

mod access;
mod brakes;
mod change;
mod duplicates;
mod ending;
mod news;
mod opening;
mod plan;
mod roster;
mod rules;

use std::fmt;

use super::event::{Body, Event, Notice, ParseError};
use super::state::{Answer, AnswerQueue, Answers, Directory, Runs};
use super::{Ack, Outcome, Refusal, Settings, digest, validate};
use change::Change;

/// Routes tasks to lanes and follows them to their delivery.
///
/// It has no I/O, clock or threads, so the same events always lead to the same state. The host
/// authenticates each event's actor, and logs what was accepted and what came out.
#[derive(Debug, Clone, Default)]
pub struct Router {
    pub(super) settings: Settings,
    pub(super) directory: Directory,
    pub(super) runs: Runs,
    pub(super) answers: Answers,
    /// The latest answers to the host's events that have no run, participant or space to stay with.
    pub(super) recent: AnswerQueue,
    /// The answers that added participants and spaces in a version 1 snapshot, which does not say
    /// which added which.
    pub(super) lasting: AnswerQueue,
}

/// An event that has passed [`Router::check`] and is not yet applied. Dropping this changes nothing.
#[must_use = "nothing changes until it is applied"]
pub struct Checked<'a> {
    router: &'a mut Router,
    event: &'a Event,
    decision: Decision<'a>,
}

/// Which rules decide an event. A stored event must do again what it did when it was acknowledged,
/// so a change to what any event does needs a new variant here, and a new version of the log.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rules {
    Current,
    /// Those of a stored router's log 1: a pause holds only the run that it names, a paused run may
    /// open lanes, and closing a space cancels nothing below an ended run.
    #[cfg_attr(
        not(feature = "durability"),
        expect(dead_code, reason = "only a stored router replays")
    )]
    Log1,
}

enum Decision<'a> {
    New {
        change: Change<'a>,
        digest: Option<u32>,
    },
    Duplicate(Answer),
    NotARoutingEvent,
}

impl Router {
    /// A router that knows no one yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            ..Self::default()
        }
    }

    /// The router's current settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings for later tasks. Lowering a limit does not end any lane that is live.
    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// Reads one event and applies it. An unknown `type` is [`Ack::NotARoutingEvent`].
    ///
    /// This believes the `actor` in the text. For text straight from a client, use
    /// [`Event::from_json`], and check or set the actor before [`apply`](Self::apply).
    pub fn apply_json(&mut self, json: impl AsRef<[u8]>) -> Result<Outcome, Refusal> {
        match Event::from_json(json) {
            Ok(event) => self.apply(&event),
            Err(error) => error.answer(),
        }
    }

    /// Applies one event, or refuses it and changes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<Outcome, Refusal> {
        Ok(self.check(event)?.apply())
    }

    /// Decides on an event without applying it, so that the host can store it first.
    ///
    /// ```
    /// use std::io::Write;
    /// use lane_types::routing::{Event, Outcome, Router};
    ///
    /// fn receive(
    ///     router: &mut Router,
    ///     mut log: impl Write,
    ///     event: &Event,
    /// ) -> Result<Outcome, Box<dyn std::error::Error>> {
    ///     let checked = router.check(event)?;
    ///     if checked.is_new() {
    ///         writeln!(log, "{}", serde_json::to_string(event)?)?;
    ///     }
    ///     Ok(checked.apply())
    /// }
    ///
    /// let json = r#"{"type":"person.added","actor":{"kind":"system","id":"host"},"person_id":"ada"}"#;
    /// let (mut router, event) = (Router::default(), Event::from_json(json)?);
    /// let full_disk: &mut [u8] = &mut [];
    /// assert!(receive(&mut router, full_disk, &event).is_err());
    /// assert!(router.participant("ada").is_none());
    ///
    /// receive(&mut router, Vec::new(), &event)?;
    /// assert!(router.participant("ada").is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check<'a>(&'a mut self, event: &'a Event) -> Result<Checked<'a>, Refusal> {
        self.check_by(Rules::Current, event)
    }

    pub(super) fn check_by<'a>(
        &'a mut self,
        rules: Rules,
        event: &'a Event,
    ) -> Result<Checked<'a>, Refusal> {
        let decision = self.decide(event, rules)?;
        Ok(Checked {
            router: self,
            event,
            decision,
        })
    }

    fn decide<'a>(&self, event: &'a Event, rules: Rules) -> Result<Decision<'a>, Refusal> {
        // Harnesses send `step.log` too, so it is passed over where other notices are refused.
        if let Body::Notice(Notice::StepLog { .. }) = event.body {
            return Ok(Decision::NotARoutingEvent);
        }
        if !event.body.senders().contains(&event.actor.kind) {
            return Err(access::wrong_sender(event));
        }
        validate::event(event)?;
        // A repeat is known by its key or by its task's id. Other events need no digest.
        let can_repeat = event.idempotency_key.is_some() || matches!(event.body, Body::Task(_));
        let digest = can_repeat.then(|| digest::of(event));
        if let Some(digest) = digest
            && let Some(answer) = self.earlier_answer(event, digest)?
        {
            return Ok(Decision::Duplicate(answer));
        }
        let change = self.change_for(event, rules)?;
        Ok(Decision::New { change, digest })
    }

    fn ack(&self, event: &Event, answer: Answer) -> Ack {
        match (answer, &event.body, &event.run_id) {
            (Answer::Opened(key), _, Some(lead)) => {
                let lane = self.lane_at(key);
                Ack::Opened {
                    lane_id: lane.id().clone(),
                    run_id: lane.run().id().clone(),
                    space_id: lane.home().clone(),
                    lead_run_id: lead.clone(),
                }
            }
            (Answer::Flattened(reason), Body::Task(task), Some(lead)) => Ack::Flattened {
                task_id: task.task_id.clone(),
                reason,
                lead_run_id: lead.clone(),
            },
            _ => Ack::Accepted,
        }
    }
}

impl Checked<'_> {
    /// Whether applying the event will change the router, so that your log must hold it. This is false
    /// for a duplicate, and for an event of a type that the router does not handle.
    pub fn is_new(&self) -> bool {
        matches!(self.decision, Decision::New { .. })
    }

    /// Applies the event.
    pub fn apply(self) -> Outcome {
        let Self {
            router,
            event,
            decision,
        } = self;
        let mut events = Vec::new();
        let (ack, duplicate) = match decision {
            Decision::New { change, digest } => {
                let answer = router.make(change, event, digest, &mut events);
                (router.ack(event, answer), false)
            }
            Decision::Duplicate(answer) => (router.ack(event, answer), true),
            Decision::NotARoutingEvent => return Outcome::NOT_A_ROUTING_EVENT,
        };
        Outcome {
            ack,
            duplicate,
            events,
        }
    }
}

impl fmt::Debug for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checked")
            .field("event", self.event)
            .field("is_new", &self.is_new())
            .finish_non_exhaustive()
    }
}

impl ParseError {
    /// What [`Router::apply_json`] answers to a text that has this error.
    pub fn answer(self) -> Result<Outcome, Refusal> {
        match self {
            Self::NotARoutingEvent(_) => Ok(Outcome::NOT_A_ROUTING_EVENT),
            Self::NoAssignee => Err(Refusal::Missing { field: "to" }),
            Self::Malformed(_) => Err(Refusal::Malformed {
                problem: self.to_string(),
            }),
        }
    }
}
