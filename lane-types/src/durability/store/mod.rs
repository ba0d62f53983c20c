//! Where records are kept.

mod conformance;
mod folder;
mod memory;
mod private_file;

use std::{io, prelude::rust_2024::*};

pub use conformance::{BrokenRule, check_store};
pub use folder::FolderStore;
pub use memory::MemoryStore;

/// Named byte logs, each with at most one writer. Implement it to keep records in a store of your
/// own, and test that with [`check_store`].
///
/// A store never looks inside a record: the format, attempts, owners and recovery are the
/// library's. The names that it is given hold at most 64 lower-case ASCII letters, digits and `_`.
pub trait Store: Send + Sync {
    /// Becomes the only writer of `name`, or returns `None` at once if it has one, in any process.
    ///
    /// Claiming creates no record. No other method may make a claim fail.
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>>;

    /// The whole record, unsynced appends too. `None` means that there is none, never that it
    /// could not be read.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// The name of every record, in any order.
    fn names(&self) -> io::Result<Vec<String>>;

    /// Whether a live claim on `name` has [marked](Claim::mark_running) this attempt.
    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool>;

    /// Where a person would look for this record or, given `None`, for the store. Errors quote it.
    fn locate(&self, name: Option<&str>) -> String;
}

/// The sole right to write one record. It ends when it is dropped or its process dies.
pub trait Claim: Send + Sync {
    /// Makes [`Store::is_running`] true of this attempt until the claim ends. Called at most once.
    fn mark_running(&mut self, attempt: u64) -> io::Result<()>;

    /// Creates the record or replaces all of it, atomically and durably.
    fn replace(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Adds to an existing record, so that the bytes outlive this process. A failure may leave
    /// any prefix of them.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Makes all that was appended outlive a power cut.
    fn sync(&mut self) -> io::Result<()>;

    /// Cuts an existing record back to `len` bytes.
    fn truncate(&mut self, len: u64) -> io::Result<()>;
}
