#![doc = include_str!("manual.md")]

mod attempt;
mod background;
mod error;
mod format;

mod jobs;
mod opening;
mod reading;
mod records;
mod step;
mod store;

mod upkeep;

mod writing;

use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(doc)]
#[doc = include_str!("fleets.md")]
pub mod fleets {}
#[cfg(doc)]
#[doc = include_str!("store/manual.md")]
pub mod stores {}

pub use attempt::{Attempt, Ending, Frame, Times, Timestamp, TornLine};
pub use error::{Error, Unwritten};
pub use jobs::{Backlog, Unfinished, WhyUnfinished};
pub use opening::{CanCarryOn, Leftovers, Opened};
pub use reading::{Found, FrameFuture, FrameReader, Listing};
pub use records::{FrameWrites, Records};
pub use step::Step;
pub use store::{
    BrokenRule, Claim, ClaimLost, Ends, FolderStore, MemoryStore, Part, Store, check_failover,
    check_store,
};
#[cfg(feature = "postgres")]
pub use store::{PostgresBuilder, PostgresStore};
pub use upkeep::Copied;
pub use writing::{Handle, ParentWriter, RedispatchWriter, ResumePoint, WrongLane};

/// Nothing that this part keeps behind a mutex is left half changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
