//! The way from a claimed key to a running attempt.

use std::{fmt, io, prelude::rust_2024::*};

use super::format::{Begin, Entry, Header, Record, record_name};
use super::guard::{Guard, Pace};
use super::log::{Flush, Log};
use super::reader::Courier;
use super::{Attempt, Claim, Ending, Error, Frame, Handle, ResumePoint, Step, Store, TornLine};

/// What an `Own` lane finds under its key.
#[derive(Debug)]
#[must_use = "a lane with leftovers must carry on or start fresh"]
pub enum Opened<S> {
    /// No earlier attempt, so a new one has begun.
    Fresh(ResumePoint<S>),
    /// An earlier attempt, completed or not. The lane must choose what to do about it.
    Leftovers(Leftovers<S>),
}

/// An `Own` lane's claim on a key that has an earlier attempt. Dropping it changes nothing.
#[must_use = "a lane with leftovers must carry on or start fresh"]
pub struct Leftovers<S> {
    pub(super) opening: Box<Opening>,
    pub(super) last: Box<Attempt>,
    /// An error here bars carrying on, and not starting fresh.
    pub(super) transcript: Result<Vec<S>, Error>,
}

impl<S: Step> Leftovers<S> {
    /// The latest attempt: how far it got and how it ended.
    pub fn last(&self) -> &Attempt {
        &self.last
    }

    /// Begins a new attempt that keeps the latest one's steps.
    pub fn carry_on(self) -> Result<ResumePoint<S>, Error> {
        self.opening.resume_point(Start {
            steps: self.last.steps,
            transcript: self.transcript?,
            is_kept: true,
        })
    }

    /// Begins a new attempt with no steps. The earlier ones stay readable.
    pub fn start_fresh(self) -> Result<ResumePoint<S>, Error> {
        self.opening.resume_point(Start::fresh())
    }
}

impl<S> fmt::Debug for Leftovers<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Leftovers")
            .field("last", &self.last)
            .finish_non_exhaustive()
    }
}

/// What an attempt starts with.
pub(super) struct Start<S> {
    pub(super) steps: u64,
    pub(super) transcript: Vec<S>,
    /// The transcript is the previous attempt's, so the record holds it already.
    pub(super) is_kept: bool,
}

impl<S> Start<S> {
    pub(super) fn fresh() -> Self {
        Self {
            steps: 0,
            transcript: Vec::new(),
            is_kept: false,
        }
    }
}

/// A key that is claimed, read and found to be the caller's, with nothing written yet.
pub(super) struct Opening {
    /// The highest attempt number used so far.
    pub(super) latest: u64,
    header: Header,
    log: Log,
    /// A record with no attempt is written whole, so that no reader meets half a header.
    has_attempts: bool,
    lacks_line_break: bool,
    torn: Option<TornLine>,
}

impl Opening {
    /// Claims `wanted.key`, and shows its record, if it has one, to `look`.
    pub(super) fn new<T>(
        store: &dyn Store,
        wanted: &Header,
        look: impl FnOnce(&Record<'_>) -> Option<T>,
    ) -> Result<(Self, Option<T>), Error> {
        let name = record_name(&wanted.key);
        let place = store.locate(Some(&name));
        let (claim, bytes) = claim_and_read(store, &wanted.key, &name)?;
        let bytes = bytes.as_deref();
        let record = bytes
            .map(|bytes| Record::parse(bytes, &name, &place))
            .transpose()?;
        let record = record.as_ref();

        let header = record.map_or(wanted, |record| &record.header).clone();
        // Plugin lanes' ids are compared without regard to case.
        if header.authority != wanted.authority || !header.lane.eq_ignore_ascii_case(&wanted.lane) {
            return Err(Error::NotOwner {
                key: header.key,
                lane: header.lane,
                authority: header.authority,
            });
        }
        let sound = record.map(Record::sound).unwrap_or_default();
        let opening = Self {
            latest: record.map_or(0, Record::latest_number),
            header,
            log: Log::new(
                claim,
                place.clone(),
                sound.len(),
                bytes.map_or(0, <[u8]>::len),
            ),
            has_attempts: record.is_some_and(|record| !record.attempts.is_empty()),
            lacks_line_break: !sound.ends_with(b"\n"),
            torn: record.and_then(|record| record.torn),
        };
        Ok((opening, record.and_then(look)))
    }

    pub(super) fn resume_point<S: Step>(self, start: Start<S>) -> Result<ResumePoint<S>, Error> {
        self.begin(start, Pace::EachStep(Flush::Synced), None)
    }

    /// Always synced, so that not even a power cut lets an attempt's number be used twice.
    pub(super) fn begin<S: Step, A>(
        mut self,
        start: Start<S>,
        pace: Pace,
        courier: Option<Courier<S>>,
    ) -> Result<Handle<S, A>, Error> {
        let Some(attempt) = self.latest.checked_add(1) else {
            let cause = io::Error::other("no attempt number is left");
            return Err(Error::store(self.log.place(), cause));
        };
        let begin = Entry::Begin(Begin {
            attempt,
            steps: start.steps,
            transcript: (!start.is_kept).then(|| start.transcript.iter().collect()),
            torn: self.torn,
        });
        // Marked first, so that no reader finds the attempt and takes it for dead.
        self.log.mark_running(attempt)?;
        let mut lines = Vec::new();
        if self.has_attempts {
            lines.extend(self.lacks_line_break.then_some(b'\n'));
            begin.write_checked(&mut lines)?;
            self.log.append(&lines, Flush::Synced)?;
        } else {
            Entry::Record(self.header.clone()).write(&mut lines);
            begin.write_checked(&mut lines)?;
            self.log.replace(&lines)?;
        }
        let frame = Frame {
            key: self.header.key,
            lane: self.header.lane,
            attempt,
            steps: start.steps,
            transcript: start.transcript,
            ending: Ending::Dropped,
            torn: None,
        };
        Ok(Handle::new(Guard::new(frame, self.log, pace, courier)))
    }
}

type Claimed = (Box<dyn Claim>, Option<Vec<u8>>);

/// Becomes the key's only writer, then reads its record.
pub(super) fn claim_and_read(store: &dyn Store, key: &str, name: &str) -> Result<Claimed, Error> {
    let failed = |cause| Error::store(store.locate(Some(name)), cause);
    let claim = store.claim(name).map_err(failed)?;
    let claim = claim.ok_or_else(|| Error::Busy { key: key.into() })?;
    Ok((claim, store.read(name).map_err(failed)?))
}
