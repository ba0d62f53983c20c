//! What a stored router's record holds, and the router that it leads to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::routing::router::Rules;
use crate::routing::{Event, Router, Settings, SnapshotError, snapshot};

/// A snapshot costs several times as much to write as events of its size.
const LOG_PER_SNAPSHOT: usize = 4;
/// A shorter log than this is not worth a snapshot.
const LEAST_LOG_BYTES: usize = 256 * 1024;

/// One step of the record: a snapshot first, and then the log of what has happened since.
///
/// Each entry of the log has its own version, because a snapshot of an earlier release stays for as
/// long as the store refuses a new one. All JSON is inside strings, so that a step is shallow however
/// deep a task's constraints are.
#[derive(Serialize, Deserialize)]
pub(super) enum Entry {
    #[serde(rename = "snapshot")]
    Snapshot(String),
    #[serde(rename = "events")]
    Log1(Vec<String>),
    #[serde(rename = "log_2")]
    Log2(Logged),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Logged {
    Events(Vec<String>),
    Settings(String),
}

impl Entry {
    pub(super) fn events(events: Vec<String>) -> Self {
        Self::Log2(Logged::Events(events))
    }

    pub(super) fn settings(settings: &Settings) -> Self {
        Self::Log2(Logged::Settings(to_json(settings)))
    }

    /// The length of the JSON that it holds.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Snapshot(json) | Self::Log2(Logged::Settings(json)) => json.len(),
            Self::Log1(events) | Self::Log2(Logged::Events(events)) => {
                events.iter().map(String::len).sum()
            }
        }
    }
}

/// How a record's log compares with its snapshot.
#[derive(Default)]
pub(super) struct Sizes {
    snapshot: usize,
    log: usize,
    has_old_snapshot: bool,
}

impl Sizes {
    pub(super) fn of(entries: &[Entry]) -> Self {
        let mut sizes = Self::default();
        for entry in entries {
            if let Entry::Snapshot(json) = entry {
                sizes.snapshot = json.len();
                sizes.has_old_snapshot = !snapshot::is_current(json);
            } else {
                sizes.log += entry.bytes();
            }
        }
        sizes
    }

    /// How many more bytes the log takes before a snapshot is due.
    pub(super) fn room(&self) -> usize {
        let longest_log = (LOG_PER_SNAPSHOT * self.snapshot).max(LEAST_LOG_BYTES);
        longest_log.saturating_sub(self.log)
    }

    /// Whether a new owner should start from a new snapshot. The record keeps what that owner found
    /// for as long as it owns the key.
    pub(super) fn is_worth_shedding(&self) -> bool {
        self.has_old_snapshot || self.log > self.snapshot.max(LEAST_LOG_BYTES)
    }
}

pub(super) fn replay(entries: &[Entry]) -> Result<Router, SnapshotError> {
    let mut router = Router::default();
    for entry in entries {
        match entry {
            Entry::Snapshot(snapshot) => router = Router::restore(snapshot)?,
            Entry::Log1(events) => apply_again(&mut router, events, Rules::Log1)?,
            Entry::Log2(Logged::Events(events)) => {
                apply_again(&mut router, events, Rules::Current)?;
            }
            Entry::Log2(Logged::Settings(json)) => {
                router.set_settings(serde_json::from_str(json).map_err(unreplayable)?);
            }
        }
    }
    Ok(router)
}

fn apply_again(router: &mut Router, events: &[String], rules: Rules) -> Result<(), SnapshotError> {
    for json in events {
        let event: Event = serde_json::from_str(json).map_err(unreplayable)?;
        router
            .check_by(rules, &event)
            .map_err(unreplayable)?
            .apply();
    }
    Ok(())
}

fn unreplayable(cause: impl fmt::Display) -> SnapshotError {
    SnapshotError::Damaged(format!("the log after it cannot be replayed: {cause}"))
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("events and settings are always JSON")
}
