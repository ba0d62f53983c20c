//! The way of a commit, from the lane to the store.
//!
//! `Handle::commit` encodes its step as a `Change` and gives that to `Log::write`. The log turns it
//! into lines, and appends them through the store's `Claim`. `commit_async` goes the same way, but a
//! `Writer` first moves the log to another thread, or queues the lines with the store.
//!
//! | File | Job |
//! |---|---|
//! | `handle.rs` | What the lane calls |
//! | `change.rs` | A commit or a replacement, encoded |
//! | `log.rs` | What is written, and when it is synced or compacted, in blocking code |
//! | `writer.rs` | Where the log is while an async write or an ending is under way |
//! | `running.rs` | What a handle holds, and its one ending |
//! | `preparation.rs` | What a record needs before an attempt begins |
//! | `lane.rs` | Which lane a handle's type names |
mod change;
mod handle;
mod lane;
mod log;
mod preparation;
mod running;
mod writer;

pub(super) use change::Pace;
pub use handle::{Handle, ParentWriter, RedispatchWriter, ResumePoint};
pub use lane::WrongLane;
pub(super) use log::Log;
pub(super) use preparation::Preparation;
pub(super) use running::Running;
pub(super) use writer::Writer;
