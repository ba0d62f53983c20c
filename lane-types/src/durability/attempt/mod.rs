//! What a reader learns of an attempt, as plain data: how it stands, how it ended and its frame.

mod frame;
mod times;
mod torn_line;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ResumeAuthority, printable::Printable};
pub use frame::Frame;
pub use times::{Times, Timestamp};
pub use torn_line::TornLine;

/// How one attempt stands, without its transcript.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The key that it runs under.
    pub key: String,
    /// The lane that it runs on.
    pub lane: String,
    /// That lane's plugin, if it has one.
    pub plugin: Option<String>,
    /// The authority that owns the key.
    pub authority: ResumeAuthority,
    /// The attempt's number, from 1.
    pub attempt: u64,
    /// How many steps the store holds, including those kept from an earlier attempt.
    pub steps: u64,
    /// How it ended: `None` while its writer is alive.
    pub ending: Option<Ending>,
    /// When it began, last committed and ended.
    pub times: Times,
    /// What a crash left unreadable at its end, if anything.
    pub torn: Option<TornLine>,
}

/// How an attempt ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "ending", rename_all = "snake_case")]
pub enum Ending {
    /// The lane finished its work.
    Completed,
    /// The lane could not finish.
    Failed {
        /// Why it could not finish.
        reason: String,
    },
    /// The lane was told to stop. Its job may run again.
    Stopped {
        /// Why it was stopped.
        reason: String,
    },
    /// The job was cancelled or cannot succeed, so no backlog hands it out again.
    GivenUp {
        /// Why it was given up.
        reason: String,
    },
    /// A panic unwound through the handle.
    Panicked,
    /// The handle was dropped without an ending: a cancelled future, an early return.
    Dropped,
    /// The record has no ending and no live writer: its process died, or lost its claim.
    Killed,
}

impl Ending {
    /// The wire name: `completed`, `failed`, `stopped`, `given_up`, `panicked`, `dropped` or `killed`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Completed => "completed",
            Self::Failed { .. } => "failed",
            Self::Stopped { .. } => "stopped",
            Self::GivenUp { .. } => "given_up",
            Self::Panicked => "panicked",
            Self::Dropped => "dropped",
            Self::Killed => "killed",
        }
    }
}

/// The name, then any reason, with its control characters escaped.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed { reason } | Self::Stopped { reason } | Self::GivenUp { reason } => {
                write!(f, "{}: {}", self.name(), Printable(reason))
            }
            _ => f.write_str(self.name()),
        }
    }
}
