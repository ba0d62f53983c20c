//! When things happened to an attempt.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// When an attempt began, last committed and ended, by its writer's clock.
///
/// An attempt that was stored in format version 1 has none of these times.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Times {
    /// When it began.
    pub began_at: Option<Timestamp>,
    /// Its last `commit` or `replace`: `None` before the first.
    pub committed_at: Option<Timestamp>,
    /// When it ended: `None` while it runs, and if it was killed.
    pub ended_at: Option<Timestamp>,
}

/// A moment, to the millisecond. Its JSON is the milliseconds since the Unix epoch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Timestamp(u64);

impl Timestamp {
    /// The milliseconds since the Unix epoch.
    pub const fn unix_millis(self) -> u64 {
        self.0
    }

    /// How long ago it was, by this machine's clock: zero if it is yet to come.
    pub fn elapsed(self) -> Duration {
        Duration::from_millis(Self::now().0.saturating_sub(self.0))
    }

    pub(crate) fn now() -> Self {
        let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
        let millis = since_epoch.unwrap_or_default().as_millis();
        Self(millis.try_into().unwrap_or(u64::MAX))
    }
}
