//! What can go wrong with a record.

use std::{error, fmt, io, sync::Arc};

use super::format::VERSION;
use crate::{ResumeAuthority, printable::Printable};

/// Why a record could not be opened, read or written.
///
/// A `place` is what [`Store::locate`](super::Store::locate) says: in a folder, the file's path.
/// Lines count from 1.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another writer holds the key. Or a backlog handed the key out, and before it was opened another
    /// worker ran its job and removed the attempt.
    #[error("key {key:?} already has a live writer; wait for it to end, or use another key")]
    Busy {
        /// The key.
        key: String,
    },
    /// This writer no longer holds the key, and its attempt reads as `killed`. No write through
    /// its handle can succeed. The one that got this error may or may not be in the record.
    #[error(
        "the claim on key {key:?} is lost{}, and retrying will not help: drop this handle, and open \
         the key again to see what was kept",
        reason.as_ref().map(|reason| format!(" ({})", Printable(reason))).unwrap_or_default()
    )]
    ClaimLost {
        /// The key.
        key: String,
        /// Why, if the store knows: what its server said, for one.
        reason: Option<String>,
    },
    /// The key belongs to another lane, another plugin or another authority.
    #[error(
        "key {key:?} belongs to lane {lane:?}{} under the `{authority}` authority; {}",
        plugin.as_ref().map(|plugin| format!(" of plugin {plugin:?}")).unwrap_or_default(),
        advice_on_owner(plugin.as_deref())
    )]
    NotOwner {
        /// The key.
        key: String,
        /// The lane that owns it.
        lane: String,
        /// That lane's plugin, if it has one.
        plugin: Option<String>,
        /// The authority that it was first used under.
        authority: ResumeAuthority,
    },
    /// A plugin lane or an external one with the `Parent` authority asked to carry on.
    #[error("lane {lane:?} has the `parent` authority, so it cannot carry on; start fresh")]
    CannotCarryOn {
        /// The lane.
        lane: String,
    },
    /// A handle was asked for as that of a lane that did not open it.
    #[error("the handle of key {key:?} was opened by {opened_by}, so it cannot serve {wanted}")]
    WrongLane {
        /// The key.
        key: String,
        /// The lane that opened it, in words.
        opened_by: String,
        /// The lane that it was asked for as, in words.
        wanted: String,
    },
    /// A key was not copied, because the other store has a different record under it.
    #[error(
        "key {key:?} has a different record in the other store; delete it there to copy this one"
    )]
    Conflict {
        /// The key.
        key: String,
    },
    /// A frame given as a seed is not that of the key's latest attempt.
    #[error("attempt {attempt} is not the latest under key {key:?}; seed from the latest frame")]
    StaleFrame {
        /// The key.
        key: String,
        /// The frame's attempt.
        attempt: u64,
    },
    /// A line is not as it was written. The record is left untouched, and
    /// [`Records::salvage`](super::Records::salvage) can cut it back.
    #[error(
        "{}:{line}: the record is damaged: {}",
        Printable(place),
        Printable(cause)
    )]
    Damaged {
        /// Where the record is.
        place: String,
        /// The first damaged line.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A line has a newer format. The record is left untouched.
    #[error(
        "{}:{line}: the record has format version {version}, and this build reads up to version \
         {VERSION}; upgrade lane-types",
        Printable(place)
    )]
    NewerFormat {
        /// Where the record is.
        place: String,
        /// The first such line.
        line: usize,
        /// The line's version.
        version: u64,
    },
    /// The record is sound, but a step in it is not of the type asked for, or has a field that the type
    /// would lose. [`Leftovers::migrate`](super::Leftovers::migrate) converts such steps.
    #[error(
        "{}:{line}: the step is not of this type: {}; if the type has changed, convert the old steps \
         with `Leftovers::migrate`",
        Printable(place),
        Printable(cause)
    )]
    StepType {
        /// Where the record is.
        place: String,
        /// The step's line.
        line: usize,
        /// The path to the field and what is wrong with it, without the step's contents.
        cause: String,
    },
    /// A step would not come back equal from JSON: it holds a NaN, say, or `Some(None)`.
    #[error(
        "`step{}` cannot be stored as JSON and read back: {}",
        Printable(path),
        Printable(cause)
    )]
    Unstorable {
        /// The way to the field, such as `.calls[2].score`. It is empty for the step as a whole.
        path: String,
        /// What would go wrong.
        cause: String,
    },
    /// The store failed: the disk is full, say, or the folder is gone.
    #[error("{}: {cause}", Printable(place))]
    Store {
        /// Where the record, or the store, is.
        place: String,
        /// What the store said.
        cause: Arc<io::Error>,
    },
}

impl Error {
    pub(super) fn store(place: impl fmt::Display, cause: io::Error) -> Self {
        Self::Store {
            place: place.to_string(),
            cause: Arc::new(cause),
        }
    }
}

/// What to do about a key that belongs to a lane of this plugin, or to one of no plugin.
fn advice_on_owner(plugin: Option<&str>) -> &'static str {
    match plugin {
        Some(_) => "open it with that lane's grant, or use another key",
        None => {
            "a lane that was renamed, or takes over that one's work, must name it in \
             `#[resume(…, continues(OldName))]` under the same authority; any other needs a key of its own"
        }
    }
}

/// A failed write, with the value that is not in the store: a step, a transcript or a frame.
///
/// `?` turns it into an [`Error`].
pub struct Unwritten<T> {
    /// The value, handed back so that it is not lost.
    pub value: Box<T>,
    /// Why it was not written.
    pub error: Error,
}

impl<T> Unwritten<T> {
    pub(super) fn new(value: T, error: Error) -> Self {
        let value = Box::new(value);
        Self { value, error }
    }
}

impl<T> From<Unwritten<T>> for Error {
    fn from(unwritten: Unwritten<T>) -> Self {
        unwritten.error
    }
}

// Leaves the value out, since transcripts are private and errors end up in logs.
impl<T> fmt::Debug for Unwritten<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unwritten")
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}

impl<T> fmt::Display for Unwritten<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<T> error::Error for Unwritten<T> {}
