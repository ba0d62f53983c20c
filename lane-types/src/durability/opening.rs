//! The way from a claimed key to a running attempt.

use std::{fmt, io, marker::PhantomData, sync::Arc};

use serde_json::value::RawValue;

use super::format::{Begin, Header, Progress, Tail};
use super::log::{Log, Pace, Preparation};
use super::owner::{Opener, Owner};
use super::{Attempt, Error, Frame, FrameWrites, Handle, Records, Step, Timestamp};
use super::{claimed::Claimed, running::Running, step, writer::Writer};
use crate::{AnyLane, ExternalLane, LaneType, ResumeAuthority, authority};

/// What a lane finds under its key.
#[must_use = "a lane with leftovers must carry on or start fresh"]
pub enum Opened<S, L = AnyLane> {
    /// No earlier attempt, so a new one has begun.
    Fresh(Handle<S, L>),
    /// An earlier attempt, completed or not. The lane must choose what to do about it.
    Leftovers(Leftovers<S, L>),
}

/// A claim on a key that has an earlier attempt. Dropping it changes nothing.
#[must_use = "a lane with leftovers must carry on or start fresh"]
pub struct Leftovers<S, L = AnyLane> {
    opening: Box<Opening>,
    last: Box<Attempt>,
    /// An error here bars carrying on, and not starting fresh.
    start: Result<Start<S>, Error>,
    lane: PhantomData<fn() -> L>,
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

impl<S: Step, L> Opened<S, L> {
    pub(super) fn new(records: &Records, key: &str, opener: Opener) -> Result<Self, Error> {
        let claimed = Claimed::new(&records.store, key)?;
        let found = claimed.read(|record, stored| {
            opener.check(key, &record.owner(), record.header.authority)?;
            let last = record.attempts.last().map(|last| {
                let attempt = last.progress.to_attempt(&record.header, false);
                let start = record.transcript(last).map(|transcript| Start {
                    steps: attempt.steps,
                    transcript,
                    encoded: None,
                });
                (Box::new(attempt), start)
            });
            Ok::<_, Error>((
                Preparation::of(record, stored),
                record.latest_number(),
                last,
            ))
        })?;
        let header = Header::new(key, opener.owner.clone(), opener.authority, 0);
        let ((preparation, tail), latest, last) = found.unwrap_or_else(|| {
            let mut bytes = Vec::new();
            let tail = Tail::create(header.clone(), &mut bytes);
            Ok(((Preparation::Create(bytes), tail), 0, None))
        })?;
        let pace = match (opener.authority, records.frame_writes) {
            (ResumeAuthority::Own, _) => Pace::Synced,
            (_, FrameWrites::EachStep) => Pace::Unsynced,
            (_, FrameWrites::AtEnding) => Pace::AtEnding,
        };
        let opening = Opening {
            writer: Writer::new(Log::new(claimed, tail, pace), &records.background),
            preparation,
            header,
            owner: opener.owner,
            latest,
        };
        Ok(match last {
            None => Self::Fresh(Handle::new(opening.begin(Start::fresh())?)),
            Some((last, start)) => Self::Leftovers(Leftovers {
                opening: Box::new(opening),
                last,
                start,
                lane: PhantomData,
            }),
        })
    }

    /// The handle of a new attempt with no steps, whether or not there was an earlier one.
    pub fn start_fresh(self) -> Result<Handle<S, L>, Error> {
        match self {
            Self::Fresh(handle) => Ok(handle),
            Self::Leftovers(leftovers) => leftovers.start_fresh(),
        }
    }

    pub(super) fn into_async(mut self) -> Self {
        match &mut self {
            Self::Fresh(handle) => handle.writer().is_async = true,
            Self::Leftovers(leftovers) => leftovers.opening.writer.is_async = true,
        }
        self
    }
}

impl<S: Step, L> Leftovers<S, L> {
    /// The latest attempt: how far it got and how it ended.
    pub fn last(&self) -> &Attempt {
        &self.last
    }

    /// Begins a new attempt that keeps the latest one's steps, without a copy.
    pub fn carry_on(self) -> Result<Handle<S, L>, Error>
    where
        L: CanCarryOn,
    {
        let start = self.opening.allow_carrying_on().and(self.start)?;
        self.opening.begin(start).map(Handle::new)
    }

    /// Begins a new attempt with no steps. The earlier ones stay readable.
    pub fn start_fresh(self) -> Result<Handle<S, L>, Error> {
        self.opening.begin(Start::fresh()).map(Handle::new)
    }

    /// Makes [`carry_on`](Self::carry_on) start from `seed` and not from what the store holds: for
    /// a frame that was edited, or that its reader got with an error because it was not all stored.
    ///
    /// The seed must be the frame of the latest attempt under this key.
    pub fn seeded(mut self, seed: &Frame<S>) -> Result<Self, Error>
    where
        S: Clone,
    {
        if (&seed.key, seed.attempt) != (&self.last.key, self.last.attempt) {
            let (key, attempt) = (self.last.key.clone(), seed.attempt);
            return Err(Error::StaleFrame { key, attempt });
        }
        let encoded = step::encode_all(&seed.transcript)?;
        let is_stored = self.start.is_ok_and(|stored| {
            let same = |it: Vec<Box<RawValue>>| texts(&it).eq(texts(&encoded));
            (stored.encoded.is_none() && stored.steps == seed.steps)
                && step::encode_all(&stored.transcript).is_ok_and(same)
        });
        self.start = Ok(Start {
            steps: seed.steps,
            transcript: seed.transcript.clone(),
            encoded: (!is_stored).then_some(encoded),
        });
        Ok(self)
    }
}

impl<S: Step + Send + 'static, L> Opened<S, L> {
    /// [`start_fresh`](Self::start_fresh), without blocking.
    pub async fn start_fresh_async(self) -> Result<Handle<S, L>, Error> {
        match self.into_async() {
            Self::Fresh(handle) => Ok(handle),
            Self::Leftovers(leftovers) => leftovers.start_fresh_async().await,
        }
    }
}

impl<S: Step + Send + 'static, L> Leftovers<S, L> {
    /// [`carry_on`](Self::carry_on), without blocking.
    pub async fn carry_on_async(self) -> Result<Handle<S, L>, Error>
    where
        L: CanCarryOn,
    {
        let start = self.opening.allow_carrying_on().and(self.start);
        self.opening.begin_async(start).await.map(Handle::new)
    }

    /// [`start_fresh`](Self::start_fresh), without blocking.
    pub async fn start_fresh_async(self) -> Result<Handle<S, L>, Error> {
        let begun = self.opening.begin_async(Ok(Start::fresh()));
        begun.await.map(Handle::new)
    }
}

/// What an attempt starts with.
struct Start<S> {
    steps: u64,
    transcript: Vec<S>,
    /// `None` if the transcript is the previous attempt's, so that the record holds it already.
    encoded: Option<Vec<Box<RawValue>>>,
}

impl<S> Start<S> {
    fn fresh() -> Self {
        Self {
            steps: 0,
            transcript: Vec::new(),
            encoded: Some(Vec::new()),
        }
    }
}

/// A key that is claimed, read and found to be the caller's, with nothing written yet.
struct Opening {
    writer: Writer,
    preparation: Preparation,
    header: Header,
    owner: Owner,
    /// The highest attempt number used so far.
    latest: u64,
}

impl Opening {
    fn allow_carrying_on(&self) -> Result<(), Error> {
        if self.header.authority == ResumeAuthority::Parent {
            let lane = self.owner.lane.clone();
            return Err(Error::CannotCarryOn { lane });
        }
        Ok(())
    }

    fn begin<S>(mut self, start: Start<S>) -> Result<Box<Running<S>>, Error> {
        let log = self.writer.log();
        let Some(attempt) = self.latest.checked_add(1) else {
            let cause = io::Error::other("no attempt number is left");
            return Err(log.claimed.error(cause));
        };
        let seed = start.encoded.as_ref();
        let begin = Begin {
            attempt,
            steps: start.steps,
            transcript: seed.map(|it| it.iter().map(Box::as_ref).collect()),
            owner: None,
            torn: None,
        };
        let at = Timestamp::now();
        let attempt = Progress::new(&begin, &self.owner, Some(at)).to_attempt(&self.header, true);
        log.begin(self.preparation, begin, &self.owner, at)?;
        let running = Running::new(attempt, start.transcript, self.owner, self.writer);
        Ok(Box::new(running))
    }

    async fn begin_async<S: Send + 'static>(
        mut self,
        start: Result<Start<S>, Error>,
    ) -> Result<Box<Running<S>>, Error> {
        self.writer.is_async = true;
        let (start, background) = (start?, Arc::clone(&self.writer.background));
        background.open(|| self.begin(start)).finish().await
    }
}

fn texts(steps: &[Box<RawValue>]) -> impl Iterator<Item = &str> {
    steps.iter().map(|step| step.get())
}

impl<S, L> fmt::Debug for Opened<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fresh(handle) => f.debug_tuple("Fresh").field(handle).finish(),
            Self::Leftovers(leftovers) => leftovers.fmt(f),
        }
    }
}

impl<S, L> fmt::Debug for Leftovers<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Leftovers")
            .field("last", &self.last)
            .finish_non_exhaustive()
    }
}
