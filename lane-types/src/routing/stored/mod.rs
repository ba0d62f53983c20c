//! A router that keeps itself in a store.

mod log;

use std::fmt;

use super::{Checked, Event, Outcome, Refusal, Router, Settings, SnapshotError};
use crate::durability::{Error, Handle, Opened, Records};
use crate::{EraseLane, LaneId, ResumeAuthority};
use log::{Entry, Sizes};

/// The lane that owns a router's record, so that no other can open it.
const OWNER: &str = "lane-types.router";

/// A [`Router`] that acknowledges an event only once it is stored. Needs `durability` as well.
///
/// The router is one key in any [`Store`](crate::durability::Store), and has one owner at a time.
/// The key holds a snapshot and the events since that snapshot. Once the events are four times the
/// snapshot's size, a new snapshot replaces both. Every call blocks, so in an async host give the
/// router a thread of its own.
///
/// ```
/// use lane_types::durability::{MemoryStore, Records};
/// use lane_types::routing::{Event, StoredRouter};
///
/// let records = Records::new(MemoryStore::default());
/// let event = Event::from_json(
///     r#"{"type":"person.added","actor":{"kind":"system","id":"host"},"person_id":"ada"}"#,
/// )?;
/// let event = event.with_key("add-ada");
///
/// let mut stored = StoredRouter::open(&records, "router")?;
/// stored.apply(&event)??; // The outer error is the store's, and the inner one a refusal.
/// assert!(StoredRouter::open(&records, "router").is_err());
/// drop(stored); // Or the process is killed.
///
/// let mut stored = StoredRouter::open(&records, "router")?;
/// assert!(stored.router().participant("ada").is_some());
/// assert!(stored.apply(&event)??.duplicate);
/// stored.close()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors from the store
///
/// A call that fails has applied nothing, so you can try it again. The one exception is
/// [`Error::ClaimLost`], which means that another process may now own the key. Every later call then
/// fails too. Open the key again to see whether the last write was kept.
///
/// # Large states
///
/// A store may limit the size of one write. A snapshot only saves time and space, so when the store
/// refuses one, the router keeps its events and tries again later. It still opens, takes events and
/// closes.
///
/// While the state is too large for one write, the record grows with every event, and opening it
/// takes longer. Send `run.forget` for settled runs: the record shrinks once a snapshot fits again.
pub struct StoredRouter {
    router: Router,
    handle: Handle<Entry>,
    /// How many more bytes of events the record takes before the next snapshot is tried.
    room: usize,
    /// Once the claim is lost, the error for every later call to repeat.
    lost: Option<Error>,
}

/// Why a [`StoredRouter`] did not open.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The key has another owner, or the store failed.
    #[error(transparent)]
    Store(#[from] Error),
    /// The record is sound, but no router can be made from it.
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
}

impl StoredRouter {
    /// Opens the router that is stored under `key`, and becomes its only owner.
    ///
    /// If the key is new, the router starts empty, with the default settings. If the key has another
    /// owner, this fails with [`Error::Busy`].
    pub fn open(records: &Records, key: &str) -> Result<Self, OpenError> {
        // Nothing but claiming and replaying may fail an opening. The rest rewrites the whole state,
        // which a store may refuse every time.
        let is_trimmed = remove_earlier_owners(records, key).is_ok();
        let mut stored = Self::claim(records, key)?;
        let entries = stored.handle.transcript();
        let log_prevents_trimming = !is_trimmed && entries.len() > 1;
        if !log_prevents_trimming && !Sizes::of(entries).is_worth_shedding() {
            return Ok(stored);
        }
        match stored.compact() {
            // The log is still in the last owner's attempt, where it makes each rewrite of the
            // record that much larger. An attempt can be removed only while the key has no writer.
            // A lost claim must be taken again too.
            Ok(()) | Err(Error::ClaimLost { .. }) => {
                let room = stored.room;
                let _ = stored.handle.complete();
                let _ = remove_earlier_owners(records, key);
                let reopened = Self::claim(records, key)?;
                Ok(Self { room, ..reopened })
            }
            Err(_) => Ok(stored),
        }
    }

    fn claim(records: &Records, key: &str) -> Result<Self, OpenError> {
        let owner = LaneId::new(OWNER).expect("it is a valid id");
        let mut handle = match records.open_external(key, &owner, ResumeAuthority::Own)? {
            Opened::Fresh(handle) => handle,
            Opened::Leftovers(leftovers) => leftovers.carry_on()?,
        };
        if handle.transcript().is_empty() {
            // It holds the settings, whose defaults may be different in a later release.
            let first = Entry::Snapshot(Router::default().snapshot());
            handle.replace(vec![first]).map_err(Error::from)?;
        }
        Ok(Self {
            router: log::replay(handle.transcript())?,
            room: Sizes::of(handle.transcript()).room(),
            handle: handle.erase_lane(),
            lost: None,
        })
    }

    /// The router as it stands, for its views.
    pub fn router(&self) -> &Router {
        &self.router
    }

    /// Checks an event, stores it and applies it. A refusal or a duplicate writes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<Result<Outcome, Refusal>, Error> {
        Ok(self.apply_all([event])?.remove(0))
    }

    /// [`apply`](Self::apply) for each event in turn, with one write and one sync for them all.
    /// After an error from the store, none was applied.
    pub fn apply_all<'a>(
        &mut self,
        events: impl IntoIterator<Item = &'a Event>,
    ) -> Result<Vec<Result<Outcome, Refusal>>, Error> {
        self.require_claim()?;
        // Gathered first, so that no code of the caller's can panic between applying and storing.
        let events: Vec<_> = events.into_iter().collect();
        let Some((last, earlier)) = events.split_last() else {
            return Ok(Vec::new());
        };
        // Each is checked against those before it, so all but the last are applied before they are
        // stored. If the write then fails, replaying the record undoes them.
        let mut answers = Vec::new();
        let mut new_events = Vec::new();
        for event in earlier {
            let checked = self.router.check(event);
            if checked.as_ref().is_ok_and(Checked::is_new) {
                new_events.push(log::to_json(event));
            }
            answers.push(checked.map(Checked::apply));
        }
        let must_undo = !new_events.is_empty();
        let checked = self.router.check(last);
        if checked.as_ref().is_ok_and(Checked::is_new) {
            new_events.push(log::to_json(last));
        }

        let entry = Entry::events(new_events);
        let bytes = entry.bytes();
        if bytes > 0
            && let Err(unwritten) = self.handle.commit(entry)
        {
            drop(checked);
            if must_undo {
                self.router = log::replay(self.handle.transcript()).expect("it led to this router");
            }
            return Err(self.failed(unwritten.error));
        }
        answers.push(checked.map(Checked::apply));
        self.note_logged(bytes);
        Ok(answers)
    }

    /// Stores new settings, which hold for later tasks and after later openings.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        self.require_claim()?;
        if settings == *self.router.settings() {
            return Ok(());
        }
        let entry = Entry::settings(&settings);
        let bytes = entry.bytes();
        if let Err(unwritten) = self.handle.commit(entry) {
            return Err(self.failed(unwritten.error));
        }
        self.router.set_settings(settings);
        self.note_logged(bytes);
        Ok(())
    }

    /// Gives up the key. It first tries to store a snapshot, so that the next owner has no events to
    /// replay. Dropping the router instead loses no event.
    pub fn close(mut self) -> Result<(), Error> {
        if self.handle.transcript().len() > 1 {
            // The events are safe either way.
            let _ = self.compact();
        }
        self.require_claim()?;
        self.handle.complete()
    }

    fn note_logged(&mut self, bytes: usize) {
        self.room = self.room.saturating_sub(bytes);
        if self.room == 0 {
            // The events are safe either way. If the store stays broken, the next write says so.
            let _ = self.compact();
        }
    }

    /// Replaces the log with a snapshot. After a failure, the next try waits as long as it would
    /// have after a success, so a store that always refuses costs no more than one that does not.
    fn compact(&mut self) -> Result<(), Error> {
        self.require_claim()?;
        let entries = vec![Entry::Snapshot(self.router.snapshot())];
        self.room = Sizes::of(&entries).room();
        let replaced = self.handle.replace(entries);
        replaced.map_err(|unwritten| self.failed(unwritten.error))
    }

    fn require_claim(&self) -> Result<(), Error> {
        match &self.lost {
            Some(loss) => Err(loss.clone()),
            None => Ok(()),
        }
    }

    fn failed(&mut self, error: Error) -> Error {
        if let Error::ClaimLost { .. } = error {
            self.lost = Some(error.clone());
        }
        error
    }
}

/// Each owner is an attempt that holds all the state, so only the last is needed.
fn remove_earlier_owners(records: &Records, key: &str) -> Result<(), Error> {
    match records.status(key)? {
        Some(last) if last.lane == OWNER && last.attempt > 1 => {
            records.remove_through(key, last.attempt - 1)
        }
        _ => Ok(()),
    }
}

impl fmt::Debug for StoredRouter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredRouter")
            .field("key", &self.handle.key())
            .finish_non_exhaustive()
    }
}
