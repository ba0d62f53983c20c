//! What an attempt leaves behind, as plain data.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Times;
use crate::{ResumeAuthority, printable::Printable};

/// A terminal frame: all that one ended attempt left.
///
/// serde writes it as these fields and a `version`, so it can be sent to another process.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame<S> {
    version: Version,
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
    #[serde(flatten)]
    pub ending: Ending,
    /// When it began, last committed and ended.
    pub times: Times,
    /// What a crash left unreadable at its end, if anything.
    pub torn: Option<TornLine>,
}

impl<S> Frame<S> {
    pub(super) fn new(attempt: Attempt, transcript: Vec<S>) -> Self {
        Self {
            version: Version,
            key: attempt.key,
            lane: attempt.lane,
            attempt: attempt.attempt,
            steps: attempt.steps,
            transcript,
            ending: attempt.ending.unwrap_or(Ending::Killed),
            times: attempt.times,
            torn: attempt.torn,
        }
    }
}

/// The version of a serialised frame, which is 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u64", try_from = "u64")]
struct Version;

impl From<Version> for u64 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        if version == u64::from(Self) {
            return Ok(Self);
        }
        Err(format!(
            "the frame has version {version}, and this build reads version 1"
        ))
    }
}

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
    /// How many steps the store holds, kept ones too.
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
        /// Why not.
        reason: String,
    },
    /// The lane was told to stop. Its job may run again.
    Stopped {
        /// Why it was.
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

/// What was dropped from the end of an attempt: a line that its writer never finished, or a hole
/// that a power cut left in unsynced steps and all that followed it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TornLine {
    /// Its line number when it was found, from 1.
    pub line: usize,
    /// How many lines were dropped, at least: a hole can hide some.
    #[serde(default = "one_line")]
    pub lines: usize,
    /// How much was dropped.
    pub bytes: usize,
    /// The number of the last whole step that followed a hole. The steps up to it are lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_step: Option<u64>,
}

/// Versions 1 and 2 did not count them.
fn one_line() -> usize {
    1
}

impl TornLine {
    /// This loss and a later one together.
    pub(super) fn and(self, later: Self) -> Self {
        Self {
            lines: self.lines.saturating_add(later.lines),
            bytes: self.bytes.saturating_add(later.bytes),
            ..self
        }
    }
}

impl fmt::Display for TornLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            lines, line, bytes, ..
        } = self;
        match self.last_step {
            None if *lines == 1 => f.write_str("a torn last line was dropped")?,
            None => write!(f, "{lines} torn lines were dropped")?,
            Some(step) => write!(
                f,
                "a hole in the unsynced steps was dropped with those after it, up to step {step}: \
                 {lines} lines or more"
            )?,
        }
        write!(f, " (line {line}, {bytes} bytes)")
    }
}
