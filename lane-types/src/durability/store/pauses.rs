//! How long to pause between two looks at a store, while waiting for another process.

use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

/// Pauses that double, up to a limit, until the time is up.
pub(crate) struct Pauses {
    next: Duration,
    started: Instant,
    timeout: Duration,
}

impl Pauses {
    pub(crate) fn within(timeout: Duration) -> Self {
        Self {
            next: FIRST_PAUSE,
            started: Instant::now(),
            timeout,
        }
    }
}

impl Iterator for Pauses {
    type Item = Duration;

    fn next(&mut self) -> Option<Duration> {
        let time_left = self.timeout.checked_sub(self.started.elapsed())?;
        let pause = self.next.min(time_left);
        self.next = LONGEST_PAUSE.min(2 * self.next);
        Some(pause)
    }
}
