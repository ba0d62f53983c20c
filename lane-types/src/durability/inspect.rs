//! Reads records without claiming them, so that no writer is ever turned away by a reader.

use std::io;

use super::format::{Progress, Record, Summary, mend_version_1, record_name};
use super::{Attempt, Error, Frame, Records, Step, owner::Opener};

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

/// How many of a record's attempts are wanted.
#[derive(Clone, Copy)]
enum Scope {
    Latest,
    All,
}

/// How a record stands.
pub(super) struct Standing {
    summary: Summary,
    is_running: bool,
}

impl Records {
    /// Lists every attempt, in time that does not grow with their transcripts. It fails only if the
    /// store itself cannot be listed.
    pub fn list(&self) -> Result<Listing, Error> {
        let mut listing = Listing::default();
        for name in self.names()? {
            match self.standing(&name, Scope::All) {
                Ok(found) => listing
                    .attempts
                    .extend(found.iter().flat_map(Standing::all)),
                Err(error) => listing.unreadable.push(error),
            }
        }
        listing.attempts.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(listing)
    }

    /// How the latest attempt under `key` stands, in time that does not grow with its transcript.
    pub fn status(&self, key: &str) -> Result<Option<Attempt>, Error> {
        let standing = self.latest_standing(&record_name(key))?;
        Ok(standing.and_then(|it| it.all().next_back()))
    }

    /// The latest attempt under `key`. While that one runs, no earlier frame stands in for it.
    pub fn latest<S: Step>(&self, key: &str) -> Result<Found<S>, Error> {
        self.find(key, None)
    }

    /// The attempt with this number under `key`.
    pub fn frame<S: Step>(&self, key: &str, attempt: u64) -> Result<Found<S>, Error> {
        self.find(key, Some(attempt))
    }

    /// [`list`](Self::list), without blocking.
    pub async fn list_async(&self) -> Result<Listing, Error> {
        self.elsewhere("", |records, _| records.list()).await
    }

    /// [`status`](Self::status), without blocking.
    pub async fn status_async(&self, key: &str) -> Result<Option<Attempt>, Error> {
        self.elsewhere(key, Self::status).await
    }

    /// [`latest`](Self::latest), without blocking.
    pub async fn latest_async<S: Step + Send + 'static>(
        &self,
        key: &str,
    ) -> Result<Found<S>, Error> {
        self.elsewhere(key, Self::latest).await
    }

    /// [`frame`](Self::frame), without blocking.
    pub async fn frame_async<S: Step + Send + 'static>(
        &self,
        key: &str,
        attempt: u64,
    ) -> Result<Found<S>, Error> {
        let read = move |records: &Self, key: &str| records.frame(key, attempt);
        self.elsewhere(key, read).await
    }

    fn find<S: Step>(&self, key: &str, number: Option<u64>) -> Result<Found<S>, Error> {
        let name = record_name(key);
        loop {
            let standing = self.latest_standing(&name)?;
            let Some(latest) = standing.and_then(|it| it.all().next_back()) else {
                return Ok(Found::Absent);
            };
            let number = number.unwrap_or(latest.attempt);
            if number > latest.attempt {
                return Ok(Found::Absent);
            } else if number == latest.attempt && latest.ending.is_none() {
                return Ok(Found::Running(latest));
            }
            let found = self.read_whole(&name, |record| {
                let stored = |number| {
                    record
                        .attempts
                        .iter()
                        .rfind(|it| it.progress.attempt == number)
                };
                // The key may have been deleted and begun again since its writer was seen gone.
                stored(latest.attempt)
                    .filter(|it| it.progress.times.began_at == latest.times.began_at)?;
                Some(stored(number).map_or(Ok(Found::Absent), |stored| {
                    let attempt = stored.progress.to_attempt(&record.header, false);
                    Ok(Found::Ended(Frame::new(
                        attempt,
                        record.transcript(stored)?,
                    )))
                }))
            })?;
            if let Some(found) = found.flatten() {
                return found;
            }
        }
    }

    /// [`Self::status`], for a lane that must be allowed to open the key.
    pub(super) fn status_for(&self, key: &str, lane: &Opener) -> Result<Option<Attempt>, Error> {
        let Some(standing) = self.latest_standing(&record_name(key))? else {
            return Ok(None);
        };
        if let Some(latest) = standing.summary.attempts.last() {
            lane.check(key, &latest.owner, standing.summary.header.authority)?;
        }
        Ok(standing.all().next_back())
    }

    pub(super) fn names(&self) -> Result<Vec<String>, Error> {
        let names = self.store.names();
        let mut names = names.map_err(|cause| Error::store(self.store.locate(None), cause))?;
        names.sort_unstable();
        Ok(names)
    }

    pub(super) fn latest_standing(&self, name: &str) -> Result<Option<Standing>, Error> {
        self.standing(name, Scope::Latest)
    }

    /// A writer can end between a read and the question of whether it lives. So an attempt is taken
    /// for killed only if it still has no ending in a read that follows the answer.
    fn standing(&self, name: &str, scope: Scope) -> Result<Option<Standing>, Error> {
        let (mut gone, mut has_hole) = (None, false);
        loop {
            let summary = if has_hole {
                self.read_whole(name, |record| Summary::from(record))?
            } else {
                self.summary(name, scope)?
            };
            let Some(summary) = summary else {
                return Ok(None);
            };
            let open = summary.attempts.last().filter(|it| it.ending.is_none());
            let open = open.map(|it| (it.attempt, it.times.began_at));
            let mut is_running = false;
            if let Some((attempt, _)) = open.filter(|_| open != gone) {
                let asked = self.store.is_running(name, attempt);
                is_running = asked.map_err(|cause| self.failed(name, cause))?;
                if !is_running {
                    gone = open;
                    continue;
                }
            }
            has_hole = !is_running && !summary.is_sound(&*self.store, name);
            if !has_hole {
                return Ok(Some(Standing {
                    summary,
                    is_running,
                }));
            }
        }
    }

    fn summary(&self, name: &str, scope: Scope) -> Result<Option<Summary>, Error> {
        let store = &*self.store;
        let head = store.read_part(name, 0..Summary::HEAD_BYTES);
        let Some(head) = head.map_err(|cause| self.failed(name, cause))? else {
            return Ok(None);
        };
        let quick = if head.record_len <= head.bytes.len() as u64 {
            Record::parse(&head.bytes, name, "").ok().map(Summary::from)
        } else {
            Summary::from_marks(store, name, &head).and_then(|latest| match scope {
                Scope::Latest => Some(latest),
                Scope::All => latest.with_earlier_attempts(store, name),
            })
        };
        match quick {
            Some(summary) => Ok(Some(summary)),
            None => self.read_whole(name, |record| Summary::from(record)),
        }
    }

    /// A writer can mend a torn line in the middle of a read. So damage is not believed until a
    /// second read agrees.
    fn read_whole<T>(
        &self,
        name: &str,
        look: impl FnOnce(Record<'_>) -> T,
    ) -> Result<Option<T>, Error> {
        let place = self.store.locate(Some(name));
        let read = || match self.store.read(name) {
            Ok(stored) => Ok(stored.map(mend_version_1)),
            Err(cause) => Err(self.failed(name, cause)),
        };
        let mut stored = read()?;
        while let Some(bytes) = stored {
            let damage = match Record::parse(&bytes, name, &place) {
                Ok(record) => return Ok(Some(look(record))),
                Err(damage) => damage,
            };
            stored = read()?;
            if stored.as_ref().is_some_and(|it| it.starts_with(&bytes)) {
                return Err(damage);
            }
        }
        Ok(None)
    }

    fn failed(&self, name: &str, cause: io::Error) -> Error {
        Error::store(self.store.locate(Some(name)), cause)
    }
}

impl Standing {
    /// Whether the attempt with this number has ended, or was removed.
    pub(super) fn is_past(&self, attempt: u64) -> bool {
        attempt.saturating_add(self.is_running.into()) <= self.summary.latest_number()
    }

    pub(super) fn key(&self) -> &str {
        &self.summary.header.key
    }

    fn all(&self) -> impl DoubleEndedIterator<Item = Attempt> {
        let attempt = |it: &Progress| {
            let is_running = self.is_running && it.attempt == self.summary.latest_number();
            it.to_attempt(&self.summary.header, is_running)
        };
        self.summary.attempts.iter().map(attempt)
    }
}
