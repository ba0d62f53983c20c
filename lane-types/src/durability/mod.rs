//! Resume points and terminal frames that survive every exit.
//!
//! [`Records`] opens a [`Handle`] for a lane, over a [`Store`]. The lane commits steps of its own
//! type through the handle, and the handle writes the [`Ending`] whichever way the lane leaves.
//!
//! ```
//! use lane_types::durability::{Ending, MemoryStore, Records};
//!
//! let records = Records::new(MemoryStore::default());
//! let (mut writer, reader) = records.parent::<String>("review-7", "sub_session")?;
//! writer.commit("read the diff".into())?;
//! drop(writer); // An early return, or a cancelled future.
//!
//! let frame = reader.wait()?;
//! assert_eq!(frame.ending, Ending::Dropped);
//! assert_eq!(frame.transcript, ["read the diff"]);
//! # Ok::<(), lane_types::durability::Error>(())
//! ```

pub mod authority;
mod error;
mod format;
mod frame;
mod guard;
mod handle;
mod inspect;
mod log;
mod opening;
mod reader;
mod records;
mod store;

pub use error::{Error, Unwritten};
pub use frame::{Attempt, Ending, Frame, Step, TornLine};
pub use handle::{Handle, ParentWriter, RedispatchWriter, ResumePoint};
pub use inspect::{Found, Listing};
pub use opening::{Leftovers, Opened};
pub use reader::{FrameFuture, FrameReader};
pub use records::{FrameWrites, Records};
pub use store::{BrokenRule, Claim, FolderStore, MemoryStore, Store, check_store};
