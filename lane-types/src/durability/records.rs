//! Opens handles on a store's keys, and removes old attempts.

use std::fmt::{self, Display};
use std::{prelude::rust_2024::*, sync::Arc};

use super::format::{Header, Record, record_name};
use super::guard::Pace;
use super::log::Flush;
use super::opening::{Opening, Start, claim_and_read};
use super::{
    Error, Frame, FrameReader, Handle, Leftovers, Opened, ParentWriter, RedispatchWriter, Step,
    Store, inspect, reader,
};
use crate::ResumeAuthority;

/// The records in one store: opens handles on them, reads them and lists them.
///
/// A *key* is any text that names one piece of work. It belongs to the lane and authority that
/// first used it, and has one writer at a time. Clones share the store.
///
/// ```
/// use lane_types::durability::{MemoryStore, Opened, Records};
///
/// let records = Records::new(MemoryStore::default());
/// for _ in 0..2 {
///     let mut point = match records.own::<u32>("chat-1", "lead")? {
///         Opened::Fresh(point) => point,
///         Opened::Leftovers(leftovers) => leftovers.carry_on()?,
///     };
///     point.commit(7)?;
/// }
///
/// let listing = records.list()?;
/// assert_eq!((listing.attempts[1].attempt, listing.attempts[1].steps), (2, 2));
/// # Ok::<(), lane_types::durability::Error>(())
/// ```
#[derive(Clone)]
pub struct Records {
    pub(super) store: Arc<dyn Store>,
    frame_writes: FrameWrites,
}

/// When a frame writer's steps reach the store. A resume point always syncs each step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FrameWrites {
    /// As each is committed, without a sync. They outlive a killed process.
    #[default]
    EachStep,
    /// All at once, with the ending. A commit does no I/O, and a killed process loses them all.
    AtEnding,
}

impl Records {
    /// The records in `store`.
    pub fn new(store: impl Store + 'static) -> Self {
        Self {
            store: Arc::new(store),
            frame_writes: FrameWrites::default(),
        }
    }

    /// Chooses when the frame writers opened through this value write their steps.
    #[must_use]
    pub fn with_frame_writes(mut self, frame_writes: FrameWrites) -> Self {
        self.frame_writes = frame_writes;
        self
    }

    /// Opens `key` for a lane that resumes itself.
    pub fn own<S: Step>(&self, key: &str, lane: impl Display) -> Result<Opened<S>, Error> {
        let header = header(key, lane, ResumeAuthority::Own);
        let (opening, last) = Opening::new(&*self.store, &header, |record| {
            let last = record.attempts.last()?;
            Some((
                inspect::summary(record, last, None),
                record.transcript(last),
            ))
        })?;
        Ok(match last {
            None => Opened::Fresh(opening.resume_point(Start::fresh())?),
            Some((last, transcript)) => Opened::Leftovers(Leftovers {
                opening: Box::new(opening),
                last: Box::new(last),
                transcript,
            }),
        })
    }

    /// Begins a fresh attempt for a lane whose parent reports on it. The parent keeps the reader.
    pub fn parent<S: Step>(
        &self,
        key: &str,
        lane: impl Display,
    ) -> Result<(ParentWriter<S>, FrameReader<S>), Error> {
        let opening = self.claim(key, lane, ResumeAuthority::Parent)?;
        self.frame_writer(opening, Start::fresh())
    }

    /// Begins a fresh attempt for a supervised lane. The supervisor keeps the reader.
    pub fn redispatch<S: Step>(
        &self,
        key: &str,
        lane: impl Display,
    ) -> Result<(RedispatchWriter<S>, FrameReader<S>), Error> {
        let opening = self.claim(key, lane, ResumeAuthority::Redispatch)?;
        self.frame_writer(opening, Start::fresh())
    }

    /// Begins the attempt after `seed`, with its transcript and its count of steps.
    ///
    /// The seed must be the frame of the latest attempt under a `Redispatch` key.
    pub fn redispatch_from<S: Step>(
        &self,
        seed: &Frame<S>,
    ) -> Result<(RedispatchWriter<S>, FrameReader<S>), Error> {
        let opening = self.claim(&seed.key, &seed.lane, ResumeAuthority::Redispatch)?;
        if opening.latest != seed.attempt {
            let (key, attempt) = (seed.key.clone(), seed.attempt);
            return Err(Error::StaleFrame { key, attempt });
        }
        // A step need not be `Clone`, and the seed must outlive a failure to open.
        let copy = serde_json::to_vec(&seed.transcript).and_then(|it| serde_json::from_slice(&it));
        let start = Start {
            steps: seed.steps,
            transcript: copy.map_err(|it| Error::unstorable(&it))?,
            is_kept: false,
        };
        self.frame_writer(opening, start)
    }

    /// Removes the attempts under `key` up to and including `last`, in one atomic act.
    ///
    /// Later attempts keep all their steps. The key keeps its owner, and no number is used again.
    /// A key with a live writer is refused.
    pub fn remove_through(&self, key: &str, last: u64) -> Result<(), Error> {
        let name = record_name(key);
        let place = self.store.locate(Some(&name));
        let (mut claim, Some(bytes)) = claim_and_read(&*self.store, key, &name)? else {
            return Ok(());
        };
        let Some(rest) = Record::parse(&bytes, &name, &place)?.without(last) else {
            return Ok(());
        };
        claim
            .replace(&rest)
            .map_err(|cause| Error::store(place, cause))
    }

    fn claim(
        &self,
        key: &str,
        lane: impl Display,
        authority: ResumeAuthority,
    ) -> Result<Opening, Error> {
        let header = header(key, lane, authority);
        Ok(Opening::new(&*self.store, &header, |_| None::<()>)?.0)
    }

    fn frame_writer<S: Step, A>(
        &self,
        opening: Opening,
        start: Start<S>,
    ) -> Result<(Handle<S, A>, FrameReader<S>), Error> {
        let pace = match self.frame_writes {
            FrameWrites::EachStep => Pace::EachStep(Flush::Unsynced),
            FrameWrites::AtEnding => Pace::AtEnding,
        };
        let (courier, reader) = reader::channel();
        Ok((opening.begin(start, pace, Some(courier))?, reader))
    }
}

fn header(key: &str, lane: impl Display, authority: ResumeAuthority) -> Header {
    Header {
        key: key.into(),
        lane: lane.to_string(),
        authority,
        removed: 0,
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records")
            .field("store", &self.store.locate(None))
            .field("frame_writes", &self.frame_writes)
            .finish()
    }
}
