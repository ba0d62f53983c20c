//! What a lane commits its steps through.

use std::{fmt, marker::PhantomData, prelude::rust_2024::*};

use super::authority::{Any, Own, Parent, Redispatch};
use super::format::Entry;
use super::guard::Guard;
use super::{Ending, Error, Step, Unwritten};

/// The handle of an `Own` lane: each commit is on disk before it returns.
pub type ResumePoint<S> = Handle<S, Own>;

/// The frame writer of a `Parent` lane: no sync per step, and no way to resume.
pub type ParentWriter<S> = Handle<S, Parent>;

/// The frame writer of a `Redispatch` lane: no sync per step, and no way to resume.
pub type RedispatchWriter<S> = Handle<S, Redispatch>;

/// One running attempt, with steps of type `S`, under the [authority](super::authority) `A`.
///
/// It is the key's only writer until it ends. [`complete`](Self::complete), [`fail`](Self::fail)
/// and [`stop`](Self::stop) consume it; dropped unsettled, it ends the attempt as
/// [`Dropped`](Ending::Dropped) or [`Panicked`](Ending::Panicked).
#[must_use = "dropping a handle ends its attempt as `dropped`"]
pub struct Handle<S, A = Any> {
    guard: Box<Guard<S>>,
    authority: PhantomData<A>,
}

impl<S: Step, A> Handle<S, A> {
    /// Adds one step, in time that depends on the step alone.
    ///
    /// On failure the step is handed back and the record is as it was, so it can be tried again.
    pub fn commit(&mut self, step: S) -> Result<(), Unwritten<S>> {
        let written = match self.steps().checked_add(1) {
            Some(number) => self.guard.write(&Entry::Step {
                number,
                data: &step,
            }),
            None => Err(Error::Unstorable {
                cause: "no step number is left".into(),
            }),
        };
        if let Err(error) = written {
            return Err(Unwritten::new(step, error));
        }
        self.guard.frame.steps += 1;
        self.guard.frame.transcript.push(step);
        Ok(())
    }

    /// Replaces the whole transcript, as after compaction, in one atomic act: whatever happens,
    /// a reader finds the old one or the new one. The count of steps stays.
    pub fn replace(&mut self, transcript: Vec<S>) -> Result<(), Unwritten<Vec<S>>> {
        let written = self.guard.write(&Entry::Replace {
            steps: self.steps(),
            transcript: transcript.iter().collect(),
        });
        if let Err(error) = written {
            return Err(Unwritten::new(transcript, error));
        }
        self.guard.frame.transcript = transcript;
        Ok(())
    }
}

impl<S, A> Handle<S, A> {
    pub(super) fn new(guard: Guard<S>) -> Self {
        Self {
            guard: Box::new(guard),
            authority: PhantomData,
        }
    }

    /// The key that this attempt runs under.
    pub fn key(&self) -> &str {
        &self.guard.frame.key
    }

    /// This attempt's number, from 1.
    pub fn attempt(&self) -> u64 {
        self.guard.frame.attempt
    }

    /// How many steps are committed, those kept from an earlier attempt too.
    pub fn steps(&self) -> u64 {
        self.guard.frame.steps
    }

    /// The transcript so far.
    pub fn transcript(&self) -> &[S] {
        &self.guard.frame.transcript
    }

    /// Ends the attempt as [`Completed`](Ending::Completed).
    pub fn complete(mut self) -> Result<(), Error> {
        self.guard.end(Ending::Completed)
    }

    /// Ends the attempt as [`Failed`](Ending::Failed).
    pub fn fail(mut self, reason: impl Into<String>) -> Result<(), Error> {
        let reason = reason.into();
        self.guard.end(Ending::Failed { reason })
    }

    /// Ends the attempt as [`Stopped`](Ending::Stopped).
    pub fn stop(mut self, reason: impl Into<String>) -> Result<(), Error> {
        let reason = reason.into();
        self.guard.end(Ending::Stopped { reason })
    }

    /// Drops the authority from the type, so that one turn loop can serve all three. The handle
    /// behaves as before, and no builder takes it any more.
    pub fn into_any(self) -> Handle<S> {
        Handle {
            guard: self.guard,
            authority: PhantomData,
        }
    }
}

impl<S, A> fmt::Debug for Handle<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle")
            .field("key", &self.key())
            .field("attempt", &self.attempt())
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
