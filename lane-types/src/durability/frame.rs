//! What an attempt leaves behind, as plain data.

use std::{fmt, prelude::rust_2024::*};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{ResumeAuthority, printable::Printable};

/// The engine's own type for what one step added. Any type that serde can write and read is one.
pub trait Step: Serialize + DeserializeOwned {}

impl<S: Serialize + DeserializeOwned> Step for S {}

/// A terminal frame: all that one ended attempt left.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame<S> {
    /// The key that it ran under.
    pub key: String,
    /// The lane that it ran on.
    pub lane: String,
    /// The attempt's number, from 1.
    pub attempt: u64,
    /// How many steps were committed, kept ones too. Replacing the transcript does not change it.
    pub steps: u64,
    /// The committed steps, or what they were last replaced with and the steps since.
    pub transcript: Vec<S>,
    /// How it ended.
    pub ending: Ending,
    /// The half-written line that was dropped from its end, if any.
    pub torn: Option<TornLine>,
}

/// One attempt in a [`Listing`](super::Listing), without its transcript.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The key that it runs under.
    pub key: String,
    /// The lane that owns the key.
    pub lane: String,
    /// The authority that owns the key.
    pub authority: ResumeAuthority,
    /// The attempt's number, from 1.
    pub attempt: u64,
    /// How many steps the store holds, kept ones too.
    pub steps: u64,
    /// How it ended: `None` while its writer is alive.
    pub ending: Option<Ending>,
    /// The half-written line that was dropped from its end, if any.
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
        /// Why not.
        reason: String,
    },
    /// The lane was told to stop.
    Stopped {
        /// Why it was.
        reason: String,
    },
    /// A panic unwound through the handle.
    Panicked,
    /// The handle was dropped unsettled: a cancelled future, an early return.
    Dropped,
    /// The record has no ending and no live writer, so the process died.
    Killed,
}

impl Ending {
    /// The wire name: `completed`, `failed`, `stopped`, `panicked`, `dropped` or `killed`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Completed => "completed",
            Self::Failed { .. } => "failed",
            Self::Stopped { .. } => "stopped",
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
            Self::Failed { reason } | Self::Stopped { reason } => {
                write!(f, "{}: {}", self.name(), Printable(reason))
            }
            _ => f.write_str(self.name()),
        }
    }
}

/// A last line that its writer never finished, and so never acknowledged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TornLine {
    /// Its line number when it was found, from 1.
    pub line: usize,
    /// How much of it there was.
    pub bytes: usize,
}

impl fmt::Display for TornLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, bytes } = self;
        write!(
            f,
            "a torn last line was dropped (line {line}, {bytes} bytes)"
        )
    }
}
