//! Remembers the keys that are on their way from a backlog to `open`.
//!
//! Meanwhile another worker may complete the job and remove its attempts. The key would then open as a
//! fresh one, with no leftovers to tell its worker that the job is done.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::durability::lock;

/// For each key, its highest attempt number at each hand-out that no `open` has followed yet.
#[derive(Default)]
pub(crate) struct HandOuts(Mutex<HashMap<String, Vec<u64>>>);

impl HandOuts {
    pub(super) fn note(&self, key: &str, attempt: u64) {
        lock(&self.0).entry(key.into()).or_default().push(attempt);
    }

    /// The newest goes first. If a key was handed out twice, the slower worker is then held to the older.
    pub(crate) fn take(&self, key: &str) -> Option<u64> {
        let mut hand_outs = lock(&self.0);
        let attempts = hand_outs.get_mut(key)?;
        let attempt = attempts.pop();
        if attempts.is_empty() {
            hand_outs.remove(key);
        }
        attempt
    }
}
