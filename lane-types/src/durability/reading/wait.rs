//! Waits for an attempt in any process to end.

use std::{thread, time::Duration};

use crate::durability::{Error, Found, Records, Step, format::record_name, store::Pauses};

impl Records {
    /// Waits until this attempt under `key` has ended, in any process, and gives its frame.
    ///
    /// The attempt need not have begun. If `timeout` passes first, the result is [`Found::Running`],
    /// or [`Found::Absent`] for an attempt that has still not begun.
    /// An ending is noticed within about a tenth of a second.
    pub fn wait<S: Step>(
        &self,
        key: &str,
        attempt: u64,
        timeout: Duration,
    ) -> Result<Found<S>, Error> {
        let mut pauses = Pauses::within(timeout);
        while !self.is_past(key, attempt)?
            && let Some(pause) = pauses.next()
        {
            thread::sleep(pause);
        }
        self.frame(key, attempt)
    }

    /// [`wait`](Self::wait), without blocking. It holds no thread between two looks at the store.
    pub async fn wait_async<S: Step + Send + 'static>(
        &self,
        key: &str,
        attempt: u64,
        timeout: Duration,
    ) -> Result<Found<S>, Error> {
        let mut pauses = Pauses::within(timeout);
        let is_past = move |records: &Self, key: &str| records.is_past(key, attempt);
        while !self.elsewhere(key, is_past).await?
            && let Some(pause) = pauses.next()
        {
            futures_timer::Delay::new(pause).await;
        }
        self.frame_async(key, attempt).await
    }

    fn is_past(&self, key: &str, attempt: u64) -> Result<bool, Error> {
        let standing = self.latest_standing(&record_name(key))?;
        Ok(standing.is_some_and(|standing| standing.is_past(attempt)))
    }
}
