//! Decides what becomes of one key, from what the store says and what the backlog remembers.

use std::time::Duration;

use super::{WhyUnfinished, look::Probe};
use crate::durability::{Ending, Error, format::Outcome};

/// The pause after a first attempt, and how soon a key that was handed out is looked at again.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// The first and the longest time between two looks at a running key.
const FIRST_WATCH: Duration = Duration::from_millis(20);
pub(super) const LONGEST_WATCH: Duration = Duration::from_secs(1);

/// A key is set aside after this many hand-outs with no new attempt, or failures to read it, in a row.
const PATIENCE: u8 = 5;

pub(super) struct Job {
    pub(super) key: String,
    /// Its place among the keys that the backlog was given.
    pub(super) position: usize,
    pub(super) was_ever_handed_out: bool,
    /// The latest attempt that has been seen to end. Each count below starts again with the next.
    pub(super) attempt: u64,
    hand_outs: u8,
    looks_while_held: u8,
    store_failures: u8,
    pub(super) probe: Option<Probe>,
}

pub(super) enum Verdict {
    Completed,
    /// It is settled, or else it is set aside.
    Unfinished(WhyUnfinished),
    LookAgainIn(Duration),
    HandOut,
}

/// The verdict on a key that is settled.
pub(super) fn settlement(outcome: &Outcome, max_attempts: u64) -> Option<Verdict> {
    let why = match &outcome.ending {
        Some(Ending::Completed) => return Some(Verdict::Completed),
        Some(Ending::GivenUp { reason }) => WhyUnfinished::GivenUp {
            reason: reason.clone(),
        },
        last if outcome.incomplete >= max_attempts => WhyUnfinished::OutOfAttempts {
            attempts: outcome.incomplete,
            last: last.clone(),
        },
        _ => return None,
    };
    Some(Verdict::Unfinished(why))
}

impl Job {
    pub(super) fn new(position: usize, key: String) -> Self {
        Self {
            key,
            position,
            was_ever_handed_out: false,
            attempt: 0,
            hand_outs: 0,
            looks_while_held: 0,
            store_failures: 0,
            probe: None,
        }
    }

    /// For a key that has a live writer, or is claimed by one that has yet to begin.
    pub(super) fn when_held(&mut self) -> Verdict {
        self.hand_outs = 0;
        self.store_failures = 0;
        self.probe = None;
        self.looks_while_held = self.looks_while_held.saturating_add(1);
        // A short job is seen to end soon, and a long one costs the store little.
        let pause = FIRST_WATCH * u32::from(self.looks_while_held);
        Verdict::LookAgainIn(pause.min(LONGEST_WATCH))
    }

    /// For a key of which the store has yet to say whether it is claimed.
    pub(super) fn when_probing(&mut self, probe: Probe) -> Verdict {
        let pause = probe.started.elapsed().clamp(FIRST_WATCH, LONGEST_WATCH);
        self.probe = Some(probe);
        Verdict::LookAgainIn(pause)
    }

    /// For a key that fails while the rest of the store works.
    pub(super) fn when_failing(&mut self, error: Error) -> Verdict {
        self.store_failures = self.store_failures.saturating_add(1);
        if matches!(error, Error::Store { .. }) && self.store_failures < PATIENCE {
            return Verdict::LookAgainIn(pause_after(self.store_failures.into()));
        }
        Verdict::Unfinished(WhyUnfinished::CannotOpen(error))
    }

    /// Whether it was handed out, and no attempt has come of that.
    pub(super) fn has_come_back(&self, outcome: &Outcome) -> bool {
        self.hand_outs > 0 && self.attempt == outcome.attempt
    }

    /// For a key that is free and not settled.
    pub(super) fn when_free(&mut self, outcome: &Outcome) -> Verdict {
        self.store_failures = 0;
        if self.attempt != outcome.attempt {
            self.attempt = outcome.attempt;
            self.hand_outs = 0;
            self.looks_while_held = 0;
            self.probe = None;
            // Counted from the record's time, so that it holds on every worker and after a restart.
            // It is asked once, so a writer's clock that is ahead cannot make it longer than the pause.
            let pause = spread(pause_after(outcome.incomplete));
            let left = outcome
                .active_at
                .map(|at| pause.saturating_sub(at.elapsed()));
            if let Some(left) = left.filter(|left| !left.is_zero()) {
                return Verdict::LookAgainIn(left);
            }
        }
        if self.hand_outs >= PATIENCE {
            return Verdict::Unfinished(WhyUnfinished::NotAttempted);
        }
        Verdict::HandOut
    }

    /// Says how long its worker has to open it, before it is looked at again.
    pub(super) fn note_hand_out(&mut self) -> Duration {
        self.was_ever_handed_out = true;
        self.hand_outs += 1;
        pause_after(self.hand_outs.into())
    }
}

fn pause_after(tries: u64) -> Duration {
    let doublings = u32::try_from(tries.saturating_sub(1)).unwrap_or(u32::MAX);
    let pause = FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(doublings));
    pause.min(LONGEST_PAUSE)
}

/// Up to a quarter longer, so that the workers do not all come for the key at one moment.
fn spread(pause: Duration) -> Duration {
    pause.mul_f64(1.0 + fastrand::f64() / 4.0)
}
