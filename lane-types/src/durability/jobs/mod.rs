//! Hands out the keys of a job list that still need a worker.
//!
//! | File | Job |
//! |---|---|
//! | `mod.rs` | What workers call. Each call waits in line for an answer. |
//! | `dealer.rs` | Answers all who wait with one look at the store, made after they asked |
//! | `look.rs` | Reads how many keys stand, in few round trips |
//! | `job.rs` | Decides what becomes of one key |
//! | `queue.rs` | Which keys are looked at next |
//! | `hand_outs.rs` | The keys that are on their way to `open` |

mod dealer;
mod hand_outs;
mod job;
mod look;
mod queue;
mod unfinished;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::{fmt, thread};

use super::{Error, Leftovers, Records, lock, opening::Opener};
use crate::LaneType;
use dealer::{Answer, Dealer};
pub(super) use hand_outs::HandOuts;
pub use unfinished::{Unfinished, WhyUnfinished};

const DEFAULT_MAX_ATTEMPTS: u64 = 25;

/// The keys whose jobs are not yet settled, from [`Records::backlog`].
///
/// A key is *settled* when its latest attempt completed or was given up, or when it has used up its
/// attempts. Threads and tasks may share one backlog, and any number of processes may each have their
/// own over the same keys. The [`fleets`](super::fleets) page has a whole worker.
pub struct Backlog(Arc<Dealer>);

impl Records {
    /// A backlog of these keys, for the lane `L` to work on until each is settled.
    pub fn backlog<L: LaneType>(
        &self,
        keys: impl IntoIterator<Item = impl Into<String>>,
    ) -> Backlog {
        let keys = keys.into_iter().map(Into::into);
        let dealer = Dealer::new(self, Opener::builtin::<L>(), keys, DEFAULT_MAX_ATTEMPTS);
        Backlog(Arc::new(dealer))
    }
}

impl Backlog {
    /// Allows each key this many attempts in a row that do not complete. The default is 25.
    ///
    /// They are counted in the store, so those of every worker count, killed and stopped ones too. The
    /// pause after the first is a tenth of a second, and it doubles up to a minute.
    #[must_use]
    pub fn max_attempts(self, attempts: u64) -> Self {
        self.0.max_attempts.store(attempts, Ordering::Relaxed);
        self
    }

    /// A key that is not settled and has no live writer, or `None` once each key is settled or set aside.
    ///
    /// While the other keys are running or pausing it waits, since a worker may die. Another worker may
    /// open the key first, so pass over it if it is busy or [`is_settled`](Self::is_settled).
    ///
    /// An error means that the store as a whole is failing. No key is lost by it, so ask again later.
    pub fn next_key(&self) -> Result<Option<String>, Error> {
        loop {
            match self.0.ask().recv_blocking() {
                Ok(Answer::AskAgainIn(pause)) => thread::sleep(pause),
                Ok(Answer::Final(answer)) => return answer,
                Err(_) => return Err(self.0.panicked()),
            }
        }
    }

    /// [`next_key`](Self::next_key), without blocking. Cancelling it loses no key.
    pub async fn next_key_async(&self) -> Result<Option<String>, Error> {
        loop {
            match self.0.ask().recv().await {
                Ok(Answer::AskAgainIn(pause)) => futures_timer::Delay::new(pause).await,
                Ok(Answer::Final(answer)) => return answer,
                Err(_) => return Err(self.0.panicked()),
            }
        }
    }

    /// Whether another worker settled this key after it was handed out. If so, drop the leftovers.
    ///
    /// The leftovers hold the key, so the answer stays true until the worker acts on it.
    pub fn is_settled<S, L>(&self, leftovers: &Leftovers<S, L>) -> bool {
        job::settlement(leftovers.outcome(), self.0.max_attempts()).is_some()
    }

    /// How many of the keys have been seen to complete, by whichever worker.
    pub fn completed(&self) -> usize {
        lock(&self.0.tally).completed
    }

    /// The keys so far that were given up, ran out of attempts or were set aside, in the order given.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        lock(&self.0.tally).unfinished.values().cloned().collect()
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        self.0.forget_hand_outs();
    }
}

impl fmt::Debug for Backlog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backlog")
            .field("max_attempts", &self.0.max_attempts())
            .field("completed", &self.completed())
            .finish_non_exhaustive()
    }
}
