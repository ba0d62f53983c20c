//! Reads how a backlog's keys stand, in few round trips.

use std::{io::ErrorKind, sync::Arc, time::Instant};

use crate::durability::background::{self, Task};
use crate::durability::format::{Completion, Outcome, Record, Summary, record_name};
use crate::durability::opening::{Claimed, Opener};
use crate::durability::{Ends, Error, Records, Store};

/// No job has this key's record. Asking about it tells a failing store from one bad record.
const PROBE_KEY: &str = "\0a backlog's probe";

/// The store, as one lane sees it.
pub(super) struct Looker {
    pub(super) records: Records,
    pub(super) lane: Opener,
}

pub(super) enum Seen {
    Running,
    /// Its store has a note that it completed.
    Completed,
    /// It has no live writer, and the whole of its record, if it has one, is sound.
    Idle(Outcome),
    /// It has no live writer, and only the ends of its record were read.
    Glimpsed(Outcome),
}

/// An error is that of this key alone, unless [`Looker::check_store`] fails too.
pub(super) type Sighting = Result<Seen, Error>;

/// Asks whether a worker has claimed a key without beginning an attempt. One that died so keeps the key
/// until its lease runs out.
///
/// It asks on another thread, since a claim may wait for a locked row, and the other keys must not.
pub(super) struct Probe {
    pub(super) started: Instant,
    task: Task<Result<bool, Error>>,
}

impl Probe {
    pub(super) fn answer(&self) -> Option<Result<bool, Error>> {
        self.task.take_if_done()
    }
}

fn is_claimed(store: &Arc<dyn Store>, key: &str) -> Result<bool, Error> {
    match Claimed::new(store, key) {
        Err(Error::Busy { .. }) => Ok(true),
        claimed => claimed.map(|_| false),
    }
}

impl Looker {
    /// Gives `None` for each key that must be asked about [by itself](Self::at_one).
    pub(super) fn at_many(&self, keys: &[&str]) -> Result<Vec<Option<Sighting>>, Error> {
        let store = &self.records.store;
        let names: Vec<_> = keys.iter().map(|key| record_name(key)).collect();
        let mut sightings: Vec<_> = keys.iter().map(|_| None).collect();
        let mut unseen: Vec<_> = (0..keys.len()).collect();
        for (first, last) in Summary::ENDS_BYTES {
            let asked: Vec<_> = unseen.iter().map(|&index| &*names[index]).collect();
            let all_ends = match store.read_ends(&asked, first, last) {
                Ok(all_ends) => all_ends,
                Err(cause) if cause.kind() == ErrorKind::Unsupported => break,
                Err(cause) => return Err(Error::store(store.locate(None), cause)),
            };
            for (&index, ends) in unseen.iter().zip(all_ends) {
                sightings[index] = match ends {
                    None => Some(Ok(Seen::Idle(Outcome::default()))),
                    Some(ends) => self.at_ends(keys[index], &names[index], &ends),
                };
            }
            unseen.retain(|&index| sightings[index].is_none());
            if unseen.is_empty() {
                break;
            }
        }
        Ok(sightings)
    }

    pub(super) fn at_one(&self, key: &str) -> Sighting {
        let Some(standing) = self.records.latest_standing(&record_name(key))? else {
            return Ok(Seen::Idle(Outcome::default()));
        };
        self.at_summary(key, &standing.summary, standing.is_running)
    }

    /// Finds any damage before a worker does, and counts every attempt.
    pub(super) fn at_whole(&self, key: &str, glimpsed: &Outcome) -> Sighting {
        let whole = (self.records).read_whole(&record_name(key), |record| Summary::from(record))?;
        let Some(summary) = whole else {
            return Ok(Seen::Idle(Outcome::default()));
        };
        let outcome = summary.outcome();
        // Only the attempt that was glimpsed is known to have no writer.
        if outcome.attempt != glimpsed.attempt {
            return Ok(Seen::Running);
        }
        self.check_owner(key, &summary)
            .map(|()| Seen::Idle(outcome))
    }

    pub(super) fn start_probe(&self, key: &str) -> Probe {
        let store = Arc::clone(&self.records.store);
        let key = key.to_owned();
        Probe {
            started: Instant::now(),
            task: background::spawn(move || is_claimed(&store, &key)),
        }
    }

    /// Fails if the store cannot read or claim any key.
    pub(super) fn check_store(&self) -> Result<(), Error> {
        self.records.latest_standing(&record_name(PROBE_KEY))?;
        is_claimed(&self.records.store, PROBE_KEY).map(drop)
    }

    fn at_ends(&self, key: &str, name: &str, ends: &Ends) -> Option<Sighting> {
        if let Some(note) = &ends.note {
            let Completion { owner, authority } = Completion::from_note(note)?;
            let is_ours = self.lane.check(key, &owner, authority);
            return Some(is_ours.map(|()| Seen::Completed));
        }
        // A running record seldom ends in a mark. If its first owner is this lane, none is needed.
        if ends.running.is_some()
            && let Ok(Record { header, .. }) = Record::parse_header(&ends.first, name, "")
            && self
                .lane
                .check(key, &header.owner(), header.authority)
                .is_ok()
        {
            return Some(Ok(Seen::Running));
        }
        let summary = Summary::from_ends(name, ends)?;
        Some(self.at_summary(key, &summary, ends.running.is_some()))
    }

    fn at_summary(&self, key: &str, summary: &Summary, is_running: bool) -> Sighting {
        self.check_owner(key, summary)?;
        Ok(if is_running {
            Seen::Running
        } else if summary.is_of_the_whole {
            Seen::Idle(summary.outcome())
        } else {
            Seen::Glimpsed(summary.outcome())
        })
    }

    fn check_owner(&self, key: &str, summary: &Summary) -> Result<(), Error> {
        self.lane
            .check(key, &summary.owner(), summary.header.authority)
    }
}
