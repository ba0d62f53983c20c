//! The way of a commit, from the lane to the store.
//!
//! | File | Job |
//! |---|---|
//! | `handle.rs` | What the lane calls |
//! | `lane.rs` | Which lane a handle's type names |
//! | `attempt.rs` | The transcript in memory, and the one ending |
//! | `writer.rs` | Which thread writes |
//! | `log.rs` | What is written, and when it is synced or compacted, in blocking code |

mod attempt;
mod change;
mod handle;
mod lane;
mod log;
mod writer;

pub(super) use attempt::Running;
pub(super) use change::Pace;
pub use handle::{Handle, ParentWriter, RedispatchWriter, ResumePoint};
pub use lane::WrongLane;
pub(super) use log::{Log, Preparation};
pub(super) use writer::Writer;
