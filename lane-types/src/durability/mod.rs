#![doc = include_str!("manual.md")]

mod background;
mod backlog;
mod claimed;
mod copy;
mod error;
mod format;
mod frame;
mod handle;
mod inspect;
mod log;
mod mailbox;
mod opening;
mod owner;
mod reader;
mod records;
mod running;
mod step;
mod store;
mod times;
mod upkeep;
mod waiting;
mod writer;

#[cfg(doc)]
#[doc = include_str!("fleets.md")]
pub mod fleets {}
#[cfg(doc)]
#[doc = include_str!("store/manual.md")]
pub mod stores {}

pub use backlog::Backlog;
pub use copy::Copied;
pub use error::{Error, Unwritten};
pub use frame::{Attempt, Ending, Frame, TornLine};
pub use handle::{Handle, ParentWriter, RedispatchWriter, ResumePoint};
pub use inspect::{Found, Listing};
pub use opening::{CanCarryOn, Leftovers, Opened};
pub use reader::{FrameFuture, FrameReader};
pub use records::{FrameWrites, Records};
pub use step::Step;
pub use store::{
    BrokenRule, Claim, ClaimLost, Ends, FolderStore, MemoryStore, Part, Store, check_failover,
    check_store,
};
#[cfg(feature = "postgres")]
pub use store::{PostgresBuilder, PostgresStore};
pub use times::{Times, Timestamp};
