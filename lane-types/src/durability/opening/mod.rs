//! The way from a key to a running attempt: claim it, read it, check its owner, and begin.

mod beginning;
mod claimed;
mod leftovers;
mod owner;

use std::fmt;

use super::format::{Completion, Header, Tail};
use super::writing::{Log, Pace, Preparation, Writer};
use super::{Error, Handle, Records, Step};
use crate::AnyLane;
use beginning::{Beginning, Start};
pub(super) use claimed::Claimed;
use leftovers::Earlier;
pub use leftovers::{CanCarryOn, Leftovers};
pub(super) use owner::{Opener, Origin, Owner};

/// What a lane finds under its key.
#[must_use = "a lane with leftovers must carry on or start fresh"]
pub enum Opened<S, L = AnyLane> {
    /// No earlier attempt, so a new one has begun.
    Fresh(Handle<S, L>),
    /// An earlier attempt, completed or not. The lane must choose what to do about it.
    Leftovers(Leftovers<S, L>),
}

/// What is taken from a claimed key's record.
struct Contents<S> {
    preparation: Preparation,
    tail: Tail,
    /// The highest attempt number used so far.
    latest: u64,
    earlier: Option<Earlier<S>>,
}

impl<S: Step, L> Opened<S, L> {
    pub(super) fn new(records: &Records, key: &str, opener: Opener) -> Result<Self, Error> {
        let claimed = Claimed::new(&records.store, key)?;
        let header = Header::new(key, opener.owner.clone(), opener.authority);
        let stored = claimed.read(|record, bytes| {
            opener.check(key, &record.owner(), record.header.authority)?;
            let (preparation, tail) = Preparation::of(record, bytes);
            Ok::<_, Error>(Contents {
                preparation,
                tail,
                latest: record.latest_number(),
                earlier: Earlier::of(record),
            })
        })?;
        let contents = stored.unwrap_or_else(|| Ok(Contents::of_a_new_record(&header)))?;

        // Another worker has run the job since a backlog handed it out, and has removed the attempt.
        if contents.earlier.is_none() && records.hand_outs.is_overtaken(key, contents.latest) {
            return Err(Error::Busy { key: key.into() });
        }

        let pace = Pace::of(opener.authority, records.frame_writes);
        let completion = Completion {
            owner: opener.owner.clone(),
            authority: opener.authority,
        };
        let log = Log::new(claimed, contents.tail, pace, completion);
        let beginning = Beginning {
            writer: Writer::new(log, &records.background),
            preparation: contents.preparation,
            header,
            owner: opener.owner,
            latest: contents.latest,
        };
        let found = match contents.earlier {
            None => Self::Fresh(Handle::new(beginning.begin(Start::fresh())?)),
            Some(earlier) => Self::Leftovers(Leftovers::new(beginning, earlier)),
        };
        // Not before now, since a worker may try again after an error.
        records.hand_outs.forget_newest(key);
        Ok(found)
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
            Self::Leftovers(leftovers) => leftovers.writer().is_async = true,
        }
        self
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

impl<S> Contents<S> {
    fn of_a_new_record(header: &Header) -> Self {
        let mut bytes = Vec::new();
        let tail = Tail::create(header.clone(), &mut bytes);
        Self {
            preparation: Preparation::Create(bytes),
            tail,
            latest: 0,
            earlier: None,
        }
    }
}

impl<S, L> fmt::Debug for Opened<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fresh(handle) => f.debug_tuple("Fresh").field(handle).finish(),
            Self::Leftovers(leftovers) => leftovers.fmt(f),
        }
    }
}
