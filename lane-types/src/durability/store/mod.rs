//! Where records are kept.

mod conformance;
mod folder;
mod memory;
mod pauses;
#[cfg(feature = "postgres")]
mod postgres;

use std::{fmt, io, ops::Range};

pub use conformance::{BrokenRule, check_failover, check_store};
pub use folder::FolderStore;
pub use memory::MemoryStore;
pub(super) use pauses::Pauses;
#[cfg(feature = "postgres")]
pub use postgres::{PostgresBuilder, PostgresStore};

/// Named byte logs, each with at most one writer. Implement it to keep records in a store of your
/// own, and test that with [`check_store`].
///
/// A store never looks inside a record: the format, attempts, owners and recovery are the
/// library's. The names that it is given hold at most 64 lower-case ASCII letters, digits and `_`.
///
/// Its methods block. They are called on any thread, and a claim is dropped on any: that of a
/// blocking caller, or one of the library's own, which has no async runtime.
pub trait Store: Send + Sync {
    /// Becomes the only writer of `name`, or returns `None` at once if it has one, in any process.
    ///
    /// Claiming creates no record. No reader may make a claim fail, and a claim that is refused
    /// takes nothing from the holder.
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>>;

    /// Takes a [marked](Claim::mark_running) claim on `name` from its holder, as a lease that runs
    /// out does. The key is free at the latest when the holder drops it.
    fn revoke(&self, name: &str) -> io::Result<()>;

    /// The whole record, unsynced appends too. `None` means that there is none, never that it
    /// could not be read.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// As much of `range` as the record has. A status check costs what this does, so override it if
    /// the store can do better than to read the whole.
    fn read_part(&self, name: &str, range: Range<u64>) -> io::Result<Option<Part>> {
        Ok(self.read(name)?.map(|record| Part::of(&record, range)))
    }

    /// The [`Ends`] of each of these records, in order: its `first` bytes, its `last` bytes and its
    /// running attempt, all as they were at one moment. `None` means that there is no such record.
    ///
    /// It lets a backlog learn how many keys stand in one round trip. By default it fails with
    /// [`Unsupported`](io::ErrorKind::Unsupported), and the library asks about each key in turn.
    fn read_ends(&self, names: &[&str], first: u64, last: u64) -> io::Result<Vec<Option<Ends>>> {
        let _ = (names, first, last);
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The name of every record, in any order.
    fn names(&self) -> io::Result<Vec<String>>;

    /// Whether a live claim on `name` has [marked](Claim::mark_running) this attempt.
    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool>;

    /// Where a person would look for this record or, given `None`, for the store. Errors quote it.
    fn locate(&self, name: Option<&str>) -> String;
}

/// The sole right to write one record. It ends when it is dropped, or lost, or its process dies.
///
/// Once it is lost, every write fails with [`ClaimLost`] and changes nothing, and dropping it leaves
/// any later claim alone. A store that cannot tell whether a write was made must lose the claim. So
/// must one that finds an earlier write missing, as after a failover: a write lands only where its
/// writer believes that the record ends.
pub trait Claim: Send + Sync {
    /// Makes [`Store::is_running`] true of this attempt until the claim ends. Called at most once.
    fn mark_running(&mut self, attempt: u64) -> io::Result<()>;

    /// Whether the store learnt, in granting the claim, that there is no record, and none has been
    /// written since. It spares a new key one read. The default, `false`, is always safe.
    fn has_no_record(&self) -> bool {
        false
    }

    /// Marks a first attempt, creates its record and syncs that. Override it if the store can do all
    /// three in one write.
    fn create_running(&mut self, attempt: u64, bytes: &[u8]) -> io::Result<()> {
        self.mark_running(attempt)?;
        self.replace(bytes)?;
        self.sync()
    }

    /// Creates the record or replaces all of it, atomically. After a failure it is as it was. After
    /// a power cut it is whole: the new one or, before the next [`sync`](Self::sync), the old.
    fn replace(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Adds to an existing record, so that the bytes outlive this process. A failure may leave
    /// any prefix of them.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Starts an [`append`](Self::append) and a [`sync`](Self::sync) without blocking, and returns
    /// `true`; `done` must then be called, once, and no other call is made until it is.
    ///
    /// It lets a store batch the commits of more lanes than there are threads. By default it does
    /// nothing and returns `false`, and the library makes those two calls on a thread of its own.
    fn queue_append(&mut self, bytes: &[u8], done: Box<dyn FnOnce(io::Result<()>) + Send>) -> bool {
        let _ = (bytes, done);
        false
    }

    /// Makes the record, as it is now, outlive a power cut.
    fn sync(&mut self) -> io::Result<()>;

    /// Cuts an existing record back to `len` bytes.
    fn truncate(&mut self, len: u64) -> io::Result<()>;

    /// Offers a short text to keep beside the record, from the end of this claim until the next is
    /// granted. No write follows it. A store that gives it back in [`Ends::note`] spares each backlog a
    /// reading of each completed record. The default keeps none.
    fn leave_note(&mut self, note: &str) {
        let _ = note;
    }

    /// Removes the record, atomically and durably, and says whether there was one. It is the last
    /// call, and once the claim is dropped nothing of the name is left.
    fn delete(&mut self) -> io::Result<bool>;
}

/// Some of a record, from [`Store::read_part`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    /// The bytes that were asked for, as far as the record goes.
    pub bytes: Vec<u8>,
    /// The length of the whole record.
    pub record_len: u64,
}

impl Part {
    fn of(record: &[u8], range: Range<u64>) -> Self {
        let within = |offset| {
            record
                .len()
                .min(usize::try_from(offset).unwrap_or(usize::MAX))
        };
        let bytes = record.get(within(range.start)..within(range.end));
        Self {
            bytes: bytes.unwrap_or_default().to_vec(),
            record_len: record.len() as u64,
        }
    }
}

/// Both ends of a record, and who is writing it, from [`Store::read_ends`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ends {
    /// The first bytes that were asked for, as far as the record goes.
    pub first: Vec<u8>,
    /// The last bytes that were asked for, without any that are in `first`.
    pub last: Vec<u8>,
    /// The length of the whole record.
    pub record_len: u64,
    /// The attempt of which [`Store::is_running`] is true, if any.
    pub running: Option<u64>,
    /// What the latest claim [left](Claim::leave_note). If there is one, `first` and `last` may be empty.
    pub note: Option<String>,
}

impl Ends {
    fn of(record: &[u8], first: u64, last: u64, running: Option<u64>) -> Self {
        let record_len = record.len() as u64;
        let last_start = record_len.saturating_sub(last).max(first);
        Self {
            first: Part::of(record, 0..first).bytes,
            last: Part::of(record, last_start..record_len).bytes,
            record_len,
            running,
            note: None,
        }
    }
}

/// What a store fails with, as `Err(ClaimLost.into())`, when a [`Claim`] is no longer its holder's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the claim is lost")]
pub struct ClaimLost;

#[derive(Debug, thiserror::Error)]
#[error("the claim is lost: {0}")]
struct ClaimLostBecause(String);

impl ClaimLost {
    /// The same failure as `ClaimLost.into()`, with a reason for
    /// [`Error::ClaimLost`](super::Error::ClaimLost) to show.
    pub fn because(reason: impl fmt::Display) -> io::Error {
        io::Error::other(ClaimLostBecause(reason.to_string()))
    }

    pub(super) fn is(error: &io::Error) -> bool {
        let inner = error.get_ref();
        inner.is_some_and(|inner| inner.is::<Self>() || inner.is::<ClaimLostBecause>())
    }

    pub(super) fn reason(error: &io::Error) -> Option<&str> {
        let ClaimLostBecause(reason) = error.get_ref()?.downcast_ref()?;
        Some(reason)
    }
}

impl From<ClaimLost> for io::Error {
    fn from(lost: ClaimLost) -> Self {
        Self::other(lost)
    }
}
