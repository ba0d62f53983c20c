//! All that an ended attempt left, in a form that can be sent to another process.

use serde::{Deserialize, Serialize};

use super::{Attempt, Ending, Times, TornLine};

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
    /// How many steps were committed, including those kept from an earlier attempt. Replacing the
    /// transcript does not change this count.
    pub steps: u64,
    /// The committed steps. After a `replace`, it is the replacement and the steps committed since.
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
    pub(crate) fn new(attempt: Attempt, transcript: Vec<S>) -> Self {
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
