//! Finds how a record's attempts stand, while a writer may be changing it.

use std::io;

use crate::durability::format::{Progress, Record, Summary, mend_version_1};
use crate::durability::{Attempt, Error, Records};

/// How many of a record's attempts are wanted.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Latest,
    All,
}

/// How a record stands.
pub(crate) struct Standing {
    pub(crate) summary: Summary,
    pub(crate) is_running: bool,
}

impl Records {
    pub(crate) fn names(&self) -> Result<Vec<String>, Error> {
        let names = self.store.names();
        let mut names = names.map_err(|cause| Error::store(self.store.locate(None), cause))?;
        names.sort_unstable();
        Ok(names)
    }

    pub(crate) fn latest_standing(&self, name: &str) -> Result<Option<Standing>, Error> {
        self.standing(name, Scope::Latest)
    }

    /// A writer can end between a read and the question of whether it lives. So an attempt is taken
    /// for killed only if it still has no ending in a read that follows the answer.
    pub(super) fn standing(&self, name: &str, scope: Scope) -> Result<Option<Standing>, Error> {
        // The attempt whose writer was found to be gone. Its time tells it from an attempt with the
        // same number in a record that was deleted and begun again.
        let mut gone = None;
        // Marks cannot be trusted past a hole, so the whole record is read once one is seen.
        let mut has_hole = false;
        loop {
            let summary = if has_hole {
                self.read_whole(name, |record| Summary::from(record))?
            } else {
                self.summary(name, scope)?
            };
            let Some(summary) = summary else {
                return Ok(None);
            };
            let open = summary.attempts.last().filter(|last| last.ending.is_none());
            let open = open.map(|open| (open.attempt, open.times.began_at));
            let mut is_running = false;
            if let Some((attempt, _)) = open
                && open != gone
            {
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

    /// Reads as little of the record as it can. Any surprise makes it read the whole.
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
    pub(crate) fn read_whole<T>(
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
            if let Some(again) = &stored
                && again.starts_with(&bytes)
            {
                return Err(damage);
            }
        }
        Ok(None)
    }

    pub(crate) fn failed(&self, name: &str, cause: io::Error) -> Error {
        Error::store(self.store.locate(Some(name)), cause)
    }
}

impl Standing {
    /// Whether the attempt with this number has ended, or was removed.
    pub(crate) fn is_past(&self, attempt: u64) -> bool {
        let latest = self.summary.latest_number();
        attempt < latest || (attempt == latest && !self.is_running)
    }

    pub(crate) fn key(&self) -> &str {
        &self.summary.header.key
    }

    pub(super) fn latest(&self) -> Option<Attempt> {
        self.all().next_back()
    }

    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = Attempt> {
        let attempt = |progress: &Progress| {
            let is_running = self.is_running && progress.attempt == self.summary.latest_number();
            progress.to_attempt(&self.summary.header, is_running)
        };
        self.summary.attempts.iter().map(attempt)
    }
}
