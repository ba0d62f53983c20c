//! Reads records without claiming them, so that no writer is ever turned away by a reader.

use std::prelude::rust_2024::*;

use super::format::{Record, StoredAttempt, record_name};
use super::{Attempt, Ending, Error, Frame, Records, Step};

/// What the store holds of one attempt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Found<S> {
    /// Nothing: it never began, or it was removed.
    Absent,
    /// Its writer is alive, so it has no frame yet.
    Running(Attempt),
    /// Its terminal frame.
    Ended(Frame<S>),
}

/// Every attempt in a store.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The attempts of every readable record, by key and then by number.
    pub attempts: Vec<Attempt>,
    /// One error for each record that could not be read.
    pub unreadable: Vec<Error>,
}

impl Records {
    /// Lists every attempt. It fails only if the store itself cannot be listed.
    pub fn list(&self) -> Result<Listing, Error> {
        let names = self.store.names();
        let mut names = names.map_err(|cause| Error::store(self.store.locate(None), cause))?;
        names.sort_unstable();
        let mut listing = Listing::default();
        for name in names {
            let listed = self.inspect(&name, |record, running| {
                let attempts = record.attempts.iter();
                listing
                    .attempts
                    .extend(attempts.map(|it| summary(record, it, running)));
                Ok(())
            });
            listing.unreadable.extend(listed.err());
        }
        listing.attempts.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(listing)
    }

    /// The latest attempt under `key`. While that one runs, no earlier frame stands in for it.
    pub fn latest<S: Step>(&self, key: &str) -> Result<Found<S>, Error> {
        self.find(key, None)
    }

    /// The attempt with this number under `key`.
    pub fn frame<S: Step>(&self, key: &str, attempt: u64) -> Result<Found<S>, Error> {
        self.find(key, Some(attempt))
    }

    fn find<S: Step>(&self, key: &str, number: Option<u64>) -> Result<Found<S>, Error> {
        let found = self.inspect(&record_name(key), |record, running| {
            let number = number.unwrap_or(record.latest_number());
            let Some(stored) = record.attempts.iter().rfind(|it| it.number == number) else {
                return Ok(Found::Absent);
            };
            let attempt = summary(record, stored, running);
            let Some(ending) = attempt.ending else {
                return Ok(Found::Running(attempt));
            };
            Ok(Found::Ended(Frame {
                key: attempt.key,
                lane: attempt.lane,
                attempt: attempt.attempt,
                steps: attempt.steps,
                transcript: record.transcript(stored)?,
                ending,
                torn: attempt.torn,
            }))
        })?;
        Ok(found.unwrap_or(Found::Absent))
    }

    /// Shows `view` the record under `name`, if there is one, and the attempt that is running.
    ///
    /// A writer can end, or mend a torn line, in the middle of a read. So neither death nor damage
    /// is believed until a second read agrees.
    fn inspect<T>(
        &self,
        name: &str,
        view: impl FnOnce(&Record<'_>, Option<u64>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let place = self.store.locate(Some(name));
        let failed = |cause| Error::store(&place, cause);
        let read = || self.store.read(name).map_err(failed);
        let mut stored = read()?;
        while let Some(bytes) = stored {
            let record = match Record::parse(&bytes, name, &place) {
                Ok(record) => record,
                Err(damage) => {
                    stored = read()?;
                    if stored.as_ref().is_some_and(|it| it.starts_with(&bytes)) {
                        return Err(damage);
                    }
                    continue;
                }
            };
            let Some(open) = record.attempts.last().filter(|it| it.ending.is_none()) else {
                return view(&record, None).map(Some);
            };
            if self.store.is_running(name, open.number).map_err(failed)? {
                return view(&record, Some(open.number)).map(Some);
            }
            stored = read()?;
            if stored.as_ref() == Some(&bytes) {
                return view(&record, None).map(Some);
            }
        }
        Ok(None)
    }
}

pub(super) fn summary(record: &Record<'_>, of: &StoredAttempt, running: Option<u64>) -> Attempt {
    let has_ended = running != Some(of.number);
    Attempt {
        key: record.header.key.clone(),
        lane: record.header.lane.clone(),
        authority: record.header.authority,
        attempt: of.number,
        steps: of.steps,
        ending: has_ended.then(|| of.ending.clone().unwrap_or(Ending::Killed)),
        // Half a line from a live writer is only a write in progress.
        torn: of.torn.filter(|_| has_ended),
    }
}
