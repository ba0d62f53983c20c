//! What a lane can do about an earlier attempt under its key.

use std::{fmt, marker::PhantomData};

use serde_json::value::RawValue;

use super::beginning::{Beginning, Start};
use crate::durability::format::{Outcome, Record};
use crate::durability::step::{self, StoredSteps};
use crate::durability::{Attempt, Ending, Error, Frame, Handle, Step, writing::Writer};
use crate::{AnyLane, ExternalLane, LaneType, ResumeAuthority, authority};

/// A claim on a key that has an earlier attempt. Dropping it changes nothing.
#[must_use = "a lane with leftovers must carry on or start fresh"]
pub struct Leftovers<S, L = AnyLane> {
    beginning: Box<Beginning>,
    earlier: Box<Earlier<S>>,
    lane: PhantomData<fn() -> L>,
}

/// What the earlier attempts left.
pub(super) struct Earlier<S> {
    last: Attempt,
    outcome: Outcome,
    steps: Steps<S>,
}

/// What `carry_on` starts from.
enum Steps<S> {
    Stored(StoredSteps<S>),
    Seeded(Start<S>),
}

/// A lane that may keep an earlier attempt's steps: any whose authority is not `Parent`.
///
/// [`AnyLane`] and [`ExternalLane`] are too, and their authority is checked when they try.
#[diagnostic::on_unimplemented(
    message = "lane `{Self}` cannot carry on: it is declared `#[resume(Parent)]`",
    label = "its parent reports on each attempt, and none is resumed",
    note = "call `start_fresh()`, or declare the lane `#[resume(Own)]` or `#[resume(Redispatch)]`"
)]
pub trait CanCarryOn {}

#[diagnostic::do_not_recommend]
impl<L: LaneType<Authority: sealed::KeepsSteps>> CanCarryOn for L {}

#[diagnostic::do_not_recommend]
impl CanCarryOn for AnyLane {}

#[diagnostic::do_not_recommend]
impl CanCarryOn for ExternalLane {}

mod sealed {
    pub trait KeepsSteps {}

    impl KeepsSteps for super::authority::Own {}
    impl KeepsSteps for super::authority::Redispatch {}
}

impl<S: Step, L> Leftovers<S, L> {
    /// The latest attempt: how far it got and how it ended.
    pub fn last(&self) -> &Attempt {
        &self.earlier.last
    }

    /// Begins a new attempt that keeps the latest one's steps, without a copy.
    pub fn carry_on(self) -> Result<Handle<S, L>, Error>
    where
        L: CanCarryOn,
    {
        self.beginning.carry_on(*self.earlier)
    }

    /// Begins a new attempt with no steps. The earlier ones stay readable.
    pub fn start_fresh(self) -> Result<Handle<S, L>, Error> {
        self.beginning.begin(Start::fresh()).map(Handle::new)
    }

    /// Settles the job without running it, so that no backlog hands it out again.
    ///
    /// It adds an attempt that keeps the stored steps, of whatever type, and ends as
    /// [`GivenUp`](Ending::GivenUp).
    pub fn give_up(self, reason: impl Into<String>) -> Result<(), Error> {
        self.beginning
            .give_up(self.earlier.last.steps, reason.into())
    }

    /// Converts the stored steps that were written as an `Old` type and not as `S`.
    ///
    /// [`carry_on`](Self::carry_on) then stores the converted transcript with its new attempt, and
    /// keeps the count of steps. Steps that were written as an `S` are left alone, so this call can stay in
    /// the program. Call it once for each older type.
    pub fn migrate<Old: Step>(mut self, convert: impl FnMut(Old) -> S) -> Self {
        if let Steps::Stored(steps) = &mut self.earlier.steps {
            steps.convert(convert);
        }
        self
    }

    /// Makes [`carry_on`](Self::carry_on) start from `seed` and not from what the store holds: for
    /// a frame that was edited, or that its reader got with an error because it was not all stored.
    ///
    /// The seed must be the frame of the latest attempt under this key.
    pub fn seeded(mut self, seed: &Frame<S>) -> Result<Self, Error>
    where
        S: Clone,
    {
        let last = &self.earlier.last;
        if seed.key != last.key || seed.attempt != last.attempt {
            return Err(Error::StaleFrame {
                key: last.key.clone(),
                attempt: seed.attempt,
            });
        }
        let encoded = step::encode_all(&seed.transcript)?;
        let is_stored = seed.steps == last.steps && self.earlier.steps.are_stored_as(&encoded);
        self.earlier.steps = Steps::Seeded(Start {
            steps: seed.steps,
            transcript: seed.transcript.clone(),
            encoded: (!is_stored).then_some(encoded),
        });
        Ok(self)
    }
}

impl<S: Step + Send + 'static, L> Leftovers<S, L> {
    /// [`carry_on`](Self::carry_on), without blocking.
    pub async fn carry_on_async(self) -> Result<Handle<S, L>, Error>
    where
        L: CanCarryOn,
    {
        let carry_on = |beginning: Beginning| beginning.carry_on(*self.earlier);
        let begun: Result<Handle<S>, _> = self.beginning.elsewhere(carry_on).await;
        begun.map(Handle::retyped)
    }

    /// [`start_fresh`](Self::start_fresh), without blocking.
    pub async fn start_fresh_async(self) -> Result<Handle<S, L>, Error> {
        let start_fresh = |beginning: Beginning| beginning.begin(Start::fresh());
        self.beginning.elsewhere(start_fresh).await.map(Handle::new)
    }

    /// [`give_up`](Self::give_up), without blocking. Once polled, cancelling does not stop it.
    pub async fn give_up_async(self, reason: impl Into<String>) -> Result<(), Error> {
        let steps = self.earlier.last.steps;
        let reason = reason.into();
        let give_up = move |beginning: Beginning| beginning.give_up(steps, reason);
        self.beginning.elsewhere(give_up).await
    }
}

impl<S, L> Leftovers<S, L> {
    pub(super) fn new(beginning: Beginning, earlier: Earlier<S>) -> Self {
        Self {
            beginning: Box::new(beginning),
            earlier: Box::new(earlier),
            lane: PhantomData,
        }
    }

    pub(super) fn writer(&mut self) -> &mut Writer {
        &mut self.beginning.writer
    }

    pub(crate) fn outcome(&self) -> &Outcome {
        &self.earlier.outcome
    }
}

impl Beginning {
    fn carry_on<S: Step, L>(self, earlier: Earlier<S>) -> Result<Handle<S, L>, Error> {
        if self.header.authority == ResumeAuthority::Parent {
            let lane = self.owner.lane.clone();
            return Err(Error::CannotCarryOn { lane });
        }
        let start = match earlier.steps {
            Steps::Seeded(start) => start,
            Steps::Stored(stored) => {
                let is_converted = stored.is_converted();
                let transcript = stored.into_transcript()?;
                let encoded = is_converted.then(|| step::encode_all(&transcript));
                Start {
                    steps: earlier.last.steps,
                    encoded: encoded.transpose()?,
                    transcript,
                }
            }
        };
        self.begin(start).map(Handle::new)
    }

    fn give_up(self, steps: u64, reason: String) -> Result<(), Error> {
        // No lane sees this attempt, so it needs no transcript in memory.
        let keeping_the_steps = Start::<()> {
            steps,
            transcript: Vec::new(),
            encoded: None,
        };
        let mut running = self.begin(keeping_the_steps)?;
        running.end(Ending::GivenUp { reason })
    }
}

impl<S: Step> Earlier<S> {
    /// `None` if every attempt was removed.
    pub(super) fn of(record: &Record<'_>) -> Option<Self> {
        let last = record.attempts.last()?;
        Some(Self {
            last: last.progress.to_attempt(&record.header, false),
            outcome: record.outcome(),
            steps: Steps::Stored(record.stored_steps(last)),
        })
    }
}

impl<S: Step> Steps<S> {
    /// Whether these are the steps in the record, and are written like `encoded`.
    fn are_stored_as(self, encoded: &[Box<RawValue>]) -> bool {
        let transcript = match self {
            Self::Stored(stored) if !stored.is_converted() => stored.into_transcript(),
            _ => return false,
        };
        let stored = transcript.and_then(|transcript| step::encode_all(&transcript));
        stored.is_ok_and(|stored| texts(&stored).eq(texts(encoded)))
    }
}

fn texts(steps: &[Box<RawValue>]) -> impl Iterator<Item = &str> {
    steps.iter().map(|step| step.get())
}

impl<S, L> fmt::Debug for Leftovers<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Leftovers")
            .field("last", &self.earlier.last)
            .finish_non_exhaustive()
    }
}
