//! Remembers the keys that are on their way from a backlog to `open`.
//!
//! Meanwhile another worker may complete the job and remove its attempts. The key would then open as a
//! fresh one, with no leftovers to tell its worker that the job is done.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::durability::lock;

/// For each key, the hand-outs that no successful `open` has followed, the newest last.
#[derive(Default)]
pub(crate) struct HandOuts(Mutex<HashMap<String, Vec<HandOut>>>);

struct HandOut {
    backlog: BacklogId,
    /// The key's highest attempt number at the time.
    attempt: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct BacklogId(u64);

impl BacklogId {
    pub(super) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl HandOuts {
    pub(super) fn note(&self, backlog: BacklogId, key: &str, attempt: u64) {
        let hand_out = HandOut { backlog, attempt };
        lock(&self.0).entry(key.into()).or_default().push(hand_out);
    }

    /// Whether `key` has been handed out, and its attempt number `latest` has been used since.
    pub(crate) fn is_overtaken(&self, key: &str, latest: u64) -> bool {
        let hand_outs = lock(&self.0);
        let newest = hand_outs.get(key).and_then(|of_key| of_key.last());
        newest.is_some_and(|hand_out| hand_out.attempt < latest)
    }

    /// If a key was handed out twice, the slower worker is then held to the older hand-out.
    pub(crate) fn forget_newest(&self, key: &str) {
        let mut hand_outs = lock(&self.0);
        if let Some(of_key) = hand_outs.get_mut(key) {
            of_key.pop();
            if of_key.is_empty() {
                hand_outs.remove(key);
            }
        }
    }

    pub(super) fn forget_backlog(&self, backlog: BacklogId) {
        lock(&self.0).retain(|_, of_key| {
            of_key.retain(|hand_out| hand_out.backlog != backlog);
            !of_key.is_empty()
        });
    }
}
