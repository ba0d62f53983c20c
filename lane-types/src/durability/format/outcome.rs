//! Where a key's attempts have got to, which is all that decides whether its job runs again.

use super::{Header, Progress};
use crate::durability::{Ending, Timestamp};

/// It takes in the attempts that were removed, and holds only while the key has no live writer.
#[derive(Clone, Default)]
pub(crate) struct Outcome {
    /// The highest attempt number ever used.
    pub(crate) attempt: u64,
    /// How that attempt ended. `None` if there was none, or if version 1 or 2 removed it.
    pub(crate) ending: Option<Ending>,
    /// How many attempts in a row, up to that one, did not complete.
    pub(crate) incomplete: u64,
    /// The last time that it is known to have run.
    pub(crate) active_at: Option<Timestamp>,
}

impl Outcome {
    /// `attempts` are the last few. Unless they are all, `incomplete` may be too low.
    pub(super) fn new<'a>(header: &Header, attempts: impl Iterator<Item = &'a Progress>) -> Self {
        let mut outcome = Self {
            attempt: header.removed,
            ending: header.removed_ending.clone(),
            incomplete: header.removed_incomplete,
            active_at: None,
        };
        for progress in attempts {
            let times = progress.times;
            outcome = Self {
                attempt: progress.attempt,
                ending: Some(progress.ending.clone().unwrap_or(Ending::Killed)),
                incomplete: match progress.ending {
                    Some(Ending::Completed) => 0,
                    _ => outcome.incomplete.saturating_add(1),
                },
                active_at: times.ended_at.or(times.committed_at).or(times.began_at),
            };
        }
        outcome
    }
}
