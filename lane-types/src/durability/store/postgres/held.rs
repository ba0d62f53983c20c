//! What a worker knows of one of its claims, and the write that the claim has on its way.

use std::time::{Duration, Instant};
use std::{io, sync::Mutex};

use super::link::Failure;
use crate::durability::{ClaimLost, lock};

pub(super) type Done = Box<dyn FnOnce(io::Result<()>) + Send>;

pub(crate) struct Held {
    pub(super) record: i64,
    pub(super) claim: i64,
    state: Mutex<State>,
}

/// Where the claim's acknowledged writes have left the record.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// `None` if there is no record.
    pub(super) len: Option<u64>,
    pub(super) last_write: i64,
}

struct State {
    position: Position,
    /// Why the claim is lost, once it is.
    loss: Option<String>,
    pending: Option<Pending>,
}

struct Pending {
    done: Done,
    asked: Instant,
    failure: Option<Failure>,
}

impl Held {
    pub(super) fn new(record: i64, claim: i64, len: Option<u64>) -> Self {
        let state = State {
            position: Position { len, last_write: 0 },
            loss: None,
            pending: None,
        };
        Self {
            record,
            claim,
            state: Mutex::new(state),
        }
    }

    pub(super) fn position(&self) -> io::Result<Position> {
        let state = lock(&self.state);
        match &state.loss {
            None => Ok(state.position),
            Some(reason) => Err(ClaimLost::because(reason)),
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        lock(&self.state).loss.is_some()
    }

    /// Starts a write. Whichever way it ends, `done` is called once.
    pub(super) fn begin_write(&self, done: Done) {
        lock(&self.state).pending = Some(Pending {
            done,
            asked: Instant::now(),
            failure: None,
        });
    }

    /// Keeps the reason to give if the write is never answered.
    pub(super) fn note_failure(&self, failure: &Failure) {
        if let Some(pending) = &mut lock(&self.state).pending {
            pending.failure = Some(failure.clone());
        }
    }

    pub(super) fn acknowledge(&self, position: Position) {
        self.end_write(Ok(()), |state| state.position = position);
    }

    /// Ends a write that was certainly not made. The claim holds.
    pub(super) fn refuse(&self, error: io::Error) {
        self.end_write(Err(error), |_| {});
    }

    pub(super) fn lose(&self, reason: &str) {
        let error = ClaimLost::because(reason);
        self.end_write(Err(error), |state| state.loss = Some(reason.into()));
    }

    /// Loses the claim if its write has waited this long, for the write's own reason if it has one.
    pub(super) fn lose_if_waiting(&self, patience: Duration, other_reason: &Failure) {
        let reason = match &lock(&self.state).pending {
            Some(pending) if pending.asked.elapsed() >= patience => {
                pending.failure.as_ref().unwrap_or(other_reason).to_string()
            }
            _ => return,
        };
        self.lose(&reason);
    }

    fn end_write(&self, outcome: io::Result<()>, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        let Some(pending) = state.pending.take() else {
            return;
        };
        change(&mut state);
        // Whoever is told may start the next write at once.
        drop(state);
        (pending.done)(outcome);
    }
}
