//! A router that keeps itself in a store.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Checked, Event, Outcome, Refusal, Router, Settings, SnapshotError, snapshot};
use crate::durability::{Error, Handle, Opened, Records};
use crate::{EraseLane, LaneId, ResumeAuthority};

/// The lane that owns a router's record, so that no other can open it.
const OWNER: &str = "lane-types.router";
/// A snapshot costs several times as much to write as events of its size.
const LOG_PER_SNAPSHOT: usize = 4;
/// A shorter log than this is not worth a snapshot.
const LEAST_LOG_BYTES: usize = 256 * 1024;

/// A [`Router`] that acknowledges an event only once it is stored. Needs `durability` as well.
///
/// It is one key in any [`Store`](crate::durability::Store), and has one owner at a time. The key
/// holds a snapshot and the events since, and a new snapshot replaces both once the events are
/// four times its size. Its calls block, so in an async host give it a thread.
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
/// After an error from the store nothing was applied, and the call can be tried again. The one
/// exception is [`Error::ClaimLost`]: another process may be the owner, every later call fails, and
/// only opening the key again shows whether the last write was kept.
pub struct StoredRouter {
    router: Router,
    handle: Handle<Entry>,
    /// How many more bytes of events the record takes before the next snapshot.
    room: usize,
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

/// A record starts with a snapshot, whose version is also that of the events after it. Each is
/// JSON inside a string, so that a step is shallow however deep a task's constraints are.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Snapshot(String),
    Events(Vec<String>),
}

impl StoredRouter {
    /// Becomes the owner of the router under `key`, as it was left. A new one has the default
    /// settings. While it has another owner, this fails with [`Error::Busy`].
    pub fn open(records: &Records, key: &str) -> Result<Self, OpenError> {
        // Each owner is an attempt that holds all the state, so only the last is needed.
        if let Some(last) = records.status(key)?
            && last.lane == OWNER
            && last.attempt > 1
        {
            records.remove_through(key, last.attempt - 1)?;
        }
        let owner = LaneId::new(OWNER).expect("it is a valid id");
        let handle = match records.open_external(key, &owner, ResumeAuthority::Own)? {
            Opened::Fresh(handle) => handle,
            Opened::Leftovers(leftovers) => leftovers.carry_on()?,
        };
        let mut stored = Self {
            router: replay(handle.transcript())?,
            room: room_after(handle.transcript()),
            handle: handle.erase_lane(),
            lost: None,
        };
        if stored.room == 0 {
            stored.compact()?;
        }
        Ok(stored)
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
        // Each is checked against those before it, so all but the last are applied early.
        let (mut answers, mut new) = (Vec::new(), Vec::new());
        for event in earlier {
            answers.push(self.router.check(event).map(|checked| {
                new.extend(checked.is_new().then(|| to_json(event)));
                checked.apply()
            }));
        }
        let must_undo = !new.is_empty();
        let checked = self.router.check(last);
        new.extend(
            checked
                .as_ref()
                .is_ok_and(Checked::is_new)
                .then(|| to_json(last)),
        );

        let bytes: usize = new.iter().map(String::len).sum();
        if bytes > 0
            && let Err(unwritten) = self.handle.commit(Entry::Events(new))
        {
            drop(checked);
            if must_undo {
                self.router = replay(self.handle.transcript()).expect("it led to this router");
            }
            return Err(self.failed(unwritten.error));
        }
        answers.push(checked.map(Checked::apply));

        self.room = self.room.saturating_sub(bytes);
        if self.room == 0 {
            // The events are safe either way. If the store stays broken, the next write says so.
            let _ = self.compact();
        }
        Ok(answers)
    }

    /// Stores new settings, which hold for later tasks and after later openings.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        let before = self.router.settings().clone();
        if settings == before {
            return self.require_claim();
        }
        self.router.set_settings(settings);
        self.compact()
            .inspect_err(|_| self.router.set_settings(before))
    }

    /// Leaves one snapshot and no events to replay, and gives up the key. Dropping loses nothing
    /// either.
    pub fn close(mut self) -> Result<(), Error> {
        self.require_claim()?;
        if self.handle.transcript().len() > 1 {
            self.compact()?;
        }
        self.handle.complete()
    }

    fn compact(&mut self) -> Result<(), Error> {
        self.require_claim()?;
        let entries = vec![Entry::Snapshot(self.router.snapshot())];
        self.room = room_after(&entries);
        let replaced = self.handle.replace(entries);
        replaced.map_err(|unwritten| self.failed(unwritten.error))
    }

    fn require_claim(&self) -> Result<(), Error> {
        self.lost.clone().map_or(Ok(()), Err)
    }

    fn failed(&mut self, error: Error) -> Error {
        if let Error::ClaimLost { .. } = error {
            self.lost = Some(error.clone());
        }
        error
    }
}

impl fmt::Debug for StoredRouter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredRouter")
            .field("key", &self.handle.key())
            .finish_non_exhaustive()
    }
}

/// How many more bytes of events a record takes. One that lacks a snapshot in this release's
/// version takes none.
fn room_after(entries: &[Entry]) -> usize {
    entries.iter().fold(0, |room, entry| match entry {
        Entry::Snapshot(json) if !snapshot::is_current(json) => 0,
        Entry::Snapshot(json) => (LOG_PER_SNAPSHOT * json.len()).max(LEAST_LOG_BYTES),
        Entry::Events(events) => room.saturating_sub(events.iter().map(String::len).sum()),
    })
}

fn replay(entries: &[Entry]) -> Result<Router, SnapshotError> {
    let mut router = Router::default();
    for entry in entries {
        match entry {
            Entry::Snapshot(snapshot) => router = Router::restore(snapshot)?,
            Entry::Events(events) => {
                for json in events {
                    let event = serde_json::from_str(json).map_err(|error| unreplayable(&error))?;
                    router
                        .apply(&event)
                        .map_err(|refusal| unreplayable(&refusal))?;
                }
            }
        }
    }
    Ok(router)
}

fn unreplayable(cause: &dyn fmt::Display) -> SnapshotError {
    SnapshotError::Damaged(format!("an event after it cannot be replayed: {cause}"))
}

fn to_json(event: &Event) -> String {
    serde_json::to_string(event).expect("an event is always JSON")
}
