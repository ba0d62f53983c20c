//! What a lane commits its steps through.

use std::{fmt, marker::PhantomData, mem};

use super::{Running, Writer, change::Change};
use crate::AnyLane;
use crate::authority::{Own, Parent, Redispatch};
use crate::durability::{Ending, Error, FrameReader, Step, Unwritten};

/// The handle of some `Own` lane, for a `#[resume]` enum. See [`Handle::into_authority`].
pub type ResumePoint<S> = Handle<S, Own>;

/// The handle of some `Parent` lane, for a `#[resume]` enum. See [`Handle::into_authority`].
pub type ParentWriter<S> = Handle<S, Parent>;

/// The handle of some `Redispatch` lane, for a `#[resume]` enum. See [`Handle::into_authority`].
pub type RedispatchWriter<S> = Handle<S, Redispatch>;

/// One running attempt, with steps of type `S`, on the lane `L`.
///
/// The handle is the key's only writer until the attempt ends. [`complete`](Self::complete),
/// [`fail`](Self::fail), [`stop`](Self::stop) and [`give_up`](Self::give_up) end the attempt and
/// consume the handle. If the handle is dropped instead, the attempt ends as
/// [`Dropped`](Ending::Dropped), or as [`Panicked`](Ending::Panicked) during a panic.
///
/// Each call that writes has an `_async` twin, for any runtime. If an `_async` call opened the handle
/// or was made on it, dropping the handle does not block. Its ending is then written in the
/// background, and [`Records::flush`](crate::durability::Records::flush) waits for that.
#[must_use = "dropping a handle ends its attempt as `dropped`"]
pub struct Handle<S, L = AnyLane> {
    pub(super) running: Box<Running<S>>,
    lane: PhantomData<fn() -> L>,
}

impl<S: Step, L> Handle<S, L> {
    /// Adds one step. On an `Own` lane it is on disk when this returns.
    ///
    /// On failure the error holds the step, and the record is as it was. You can commit the step
    /// again, unless the error is [`Error::ClaimLost`].
    pub fn commit(&mut self, step: S) -> Result<(), Unwritten<S>> {
        let change = Change::adding(&step, self.steps());
        if let Err(error) = change.and_then(|change| self.write(change)) {
            return Err(Unwritten::new(step, error));
        }
        self.running.transcript.push(step);
        Ok(())
    }

    /// [`commit`](Self::commit), without blocking.
    ///
    /// If this future is dropped half way, [`steps`](Self::steps) and
    /// [`transcript`](Self::transcript) show at once whether the handle took the step. A step that it
    /// took is stored exactly once, before any later step or ending.
    pub async fn commit_async(&mut self, step: S) -> Result<(), Unwritten<S>> {
        self.running.writer.ready().await;
        let change = match Change::adding(&step, self.steps()) {
            Ok(change) => change,
            Err(error) => return Err(Unwritten::new(step, error)),
        };
        // The step goes in before the wait, since a cancelled call's write still goes on.
        self.running.transcript.push(step);
        if let Err(error) = self.write_async(change).await {
            let step = self.running.transcript.pop().expect("it was just pushed");
            return Err(Unwritten::new(step, error));
        }
        Ok(())
    }

    /// Replaces the whole transcript, for example with a summary of it.
    ///
    /// The replacement is atomic: even after a crash, a reader finds the old transcript or the new
    /// one. The count of steps does not change.
    pub fn replace(&mut self, transcript: Vec<S>) -> Result<(), Unwritten<Vec<S>>> {
        let change = Change::replacing(&transcript, self.steps());
        if let Err(error) = change.and_then(|change| self.write(change)) {
            return Err(Unwritten::new(transcript, error));
        }
        self.running.transcript = transcript;
        Ok(())
    }

    /// [`replace`](Self::replace), without blocking, and as safe to cancel as
    /// [`commit_async`](Self::commit_async).
    pub async fn replace_async(&mut self, transcript: Vec<S>) -> Result<(), Unwritten<Vec<S>>> {
        self.running.writer.ready().await;
        let change = match Change::replacing(&transcript, self.steps()) {
            Ok(change) => change,
            Err(error) => return Err(Unwritten::new(transcript, error)),
        };
        let old = mem::replace(&mut self.running.transcript, transcript);
        if let Err(error) = self.write_async(change).await {
            let unwritten = mem::replace(&mut self.running.transcript, old);
            return Err(Unwritten::new(unwritten, error));
        }
        Ok(())
    }

    fn write(&mut self, change: Change) -> Result<(), Error> {
        let Change { steps, at, .. } = change;
        self.running.writer.log().write(change)?;
        self.running.attempt.steps = steps;
        self.running.attempt.times.committed_at = Some(at);
        Ok(())
    }

    /// Counts the change before it is written, so that the count is right if this is cancelled.
    async fn write_async(&mut self, change: Change) -> Result<(), Error> {
        let attempt = &mut self.running.attempt;
        let steps_before = mem::replace(&mut attempt.steps, change.steps);
        let committed_before = attempt.times.committed_at.replace(change.at);
        let written = self.running.writer.write(change).await;
        if written.is_err() {
            attempt.steps = steps_before;
            attempt.times.committed_at = committed_before;
        }
        written
    }
}

impl<S, L> Handle<S, L> {
    pub(crate) fn new(running: Box<Running<S>>) -> Self {
        let lane = PhantomData;
        Self { running, lane }
    }

    pub(crate) fn retyped<Other>(self) -> Handle<S, Other> {
        Handle::new(self.running)
    }

    pub(crate) fn writer(&mut self) -> &mut Writer {
        &mut self.running.writer
    }

    /// The key that this attempt runs under.
    pub fn key(&self) -> &str {
        &self.running.attempt.key
    }

    /// This attempt's number, from 1.
    pub fn attempt(&self) -> u64 {
        self.running.attempt.attempt
    }

    /// How many steps are committed, including those kept from an earlier attempt.
    pub fn steps(&self) -> u64 {
        self.running.attempt.steps
    }

    /// The transcript so far.
    pub fn transcript(&self) -> &[S] {
        &self.running.transcript
    }

    /// A reader of this attempt's terminal frame, for a parent or a supervisor in this process.
    ///
    /// The transcript is cloned only if there is more than one reader.
    pub fn reader(&mut self) -> FrameReader<S>
    where
        S: Clone,
    {
        self.running.reader()
    }

    /// Ends the attempt as [`Completed`](Ending::Completed).
    pub fn complete(mut self) -> Result<(), Error> {
        self.running.end(Ending::Completed)
    }

    /// Ends the attempt as [`Failed`](Ending::Failed).
    pub fn fail(mut self, reason: impl Into<String>) -> Result<(), Error> {
        let reason = reason.into();
        self.running.end(Ending::Failed { reason })
    }

    /// Ends the attempt as [`Stopped`](Ending::Stopped). The job may run again.
    pub fn stop(mut self, reason: impl Into<String>) -> Result<(), Error> {
        let reason = reason.into();
        self.running.end(Ending::Stopped { reason })
    }

    /// Ends the attempt as [`GivenUp`](Ending::GivenUp), for a job that was cancelled or cannot
    /// succeed. No backlog hands it out again.
    pub fn give_up(mut self, reason: impl Into<String>) -> Result<(), Error> {
        let reason = reason.into();
        self.running.end(Ending::GivenUp { reason })
    }

    /// [`complete`](Self::complete), without blocking. Once polled, cancelling does not stop it.
    pub async fn complete_async(mut self) -> Result<(), Error> {
        self.running.end_async(Ending::Completed).await
    }

    /// [`fail`](Self::fail), without blocking. Once polled, cancelling does not stop it.
    pub async fn fail_async(mut self, reason: impl Into<String>) -> Result<(), Error> {
        let reason = reason.into();
        self.running.end_async(Ending::Failed { reason }).await
    }

    /// [`stop`](Self::stop), without blocking. Once polled, cancelling does not stop it.
    pub async fn stop_async(mut self, reason: impl Into<String>) -> Result<(), Error> {
        let reason = reason.into();
        self.running.end_async(Ending::Stopped { reason }).await
    }

    /// [`give_up`](Self::give_up), without blocking. Once polled, cancelling does not stop it.
    pub async fn give_up_async(mut self, reason: impl Into<String>) -> Result<(), Error> {
        let reason = reason.into();
        self.running.end_async(Ending::GivenUp { reason }).await
    }
}

impl<S, L> fmt::Debug for Handle<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle")
            .field("key", &self.key())
            .field("lane", &self.running.attempt.lane)
            .field("attempt", &self.attempt())
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
