//! What a lane commits its steps through.

use std::{fmt, marker::PhantomData, mem};

use super::{Running, Writer};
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
/// It is the key's only writer until it ends. [`complete`](Self::complete), [`fail`](Self::fail),
/// [`stop`](Self::stop) and [`give_up`](Self::give_up) consume it. Dropped without one of those, it ends the attempt as
/// [`Dropped`](Ending::Dropped) or [`Panicked`](Ending::Panicked).
///
/// Each call that writes has an `_async` twin, for any runtime. Once a handle has come from or
/// served one of those, dropping it does not block, and its ending is written in the background:
/// see [`Records::flush`](crate::durability::Records::flush).
#[must_use = "dropping a handle ends its attempt as `dropped`"]
pub struct Handle<S, L = AnyLane> {
    pub(super) running: Box<Running<S>>,
    lane: PhantomData<fn() -> L>,
}

impl<S: Step, L> Handle<S, L> {
    /// Adds one step. On an `Own` lane it is on disk when this returns.
    ///
    /// On failure the step is handed back and the record is as it was, so it can be tried again,
    /// unless the error is [`Error::ClaimLost`].
    pub fn commit(&mut self, step: S) -> Result<(), Unwritten<S>> {
        let running = &mut *self.running;
        if let Err(error) = running
            .adding(&step)
            .and_then(|change| running.write(change))
        {
            return Err(Unwritten::new(step, error));
        }
        running.transcript.push(step);
        Ok(())
    }

    /// [`commit`](Self::commit), without blocking.
    ///
    /// If this is cancelled, [`steps`](Self::steps) and [`transcript`](Self::transcript) say at once
    /// whether the step was taken. One that was is stored once, before any later step or ending.
    pub async fn commit_async(&mut self, step: S) -> Result<(), Unwritten<S>> {
        let running = &mut *self.running;
        running.writer.ready().await;
        let before = match running.adding(&step) {
            Ok(change) => running.start(change),
            Err(error) => return Err(Unwritten::new(step, error)),
        };
        running.transcript.push(step);
        running.finish(before).await.map_err(|error| {
            let step = running.transcript.pop().expect("it was just pushed");
            Unwritten::new(step, error)
        })
    }

    /// Replaces the whole transcript, as after compaction, in one atomic act: whatever happens,
    /// a reader finds the old one or the new one. The count of steps stays.
    pub fn replace(&mut self, transcript: Vec<S>) -> Result<(), Unwritten<Vec<S>>> {
        let running = &mut *self.running;
        let change = running.replacing(&transcript);
        if let Err(error) = change.and_then(|change| running.write(change)) {
            return Err(Unwritten::new(transcript, error));
        }
        running.transcript = transcript;
        Ok(())
    }

    /// [`replace`](Self::replace), without blocking, and as safe to cancel as
    /// [`commit_async`](Self::commit_async).
    pub async fn replace_async(&mut self, transcript: Vec<S>) -> Result<(), Unwritten<Vec<S>>> {
        let running = &mut *self.running;
        running.writer.ready().await;
        let before = match running.replacing(&transcript) {
            Ok(change) => running.start(change),
            Err(error) => return Err(Unwritten::new(transcript, error)),
        };
        let old = mem::replace(&mut running.transcript, transcript);
        let finished = running.finish(before).await;
        finished.map_err(|error| Unwritten::new(mem::replace(&mut running.transcript, old), error))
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

    /// How many steps are committed, those kept from an earlier attempt too.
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
