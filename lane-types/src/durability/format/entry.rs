//! What a line of a record can say.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::ResumeAuthority;
use crate::durability::opening::{Origin, Owner};
use crate::durability::{Attempt, Ending, Times, Timestamp, TornLine};

/// Steps stay raw JSON, so that a record of any step type can be listed and compacted.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound(deserialize = "'de: 'a"))]
pub(crate) enum Entry<'a> {
    Record(Header),
    Begin(Begin<'a>),
    Step {
        number: u64,
        data: &'a RawValue,
    },
    /// Many steps in one line, as compaction writes them.
    Extend {
        steps: u64,
        data: Vec<&'a RawValue>,
    },
    Replace {
        steps: u64,
        transcript: Vec<&'a RawValue>,
    },
    End(Ending),
    Mark(Box<Mark>),
}

/// The first line: whose record this is, until an attempt names another owner.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) key: String,
    pub(crate) lane: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Origin>,
    pub(crate) authority: ResumeAuthority,
    /// How many attempts were removed, so that their numbers are not used again.
    pub(crate) removed: u64,
    /// How many of those in a row, up to the last, did not complete.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) removed_incomplete: u64,
    /// How the last of them ended, if no attempt was left. A settled job stays settled by this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) removed_ending: Option<Ending>,
}

/// The start of an attempt.
#[derive(Serialize, Deserialize)]
pub(crate) struct Begin<'a> {
    pub(crate) attempt: u64,
    /// The count of steps that it starts with.
    pub(crate) steps: u64,
    /// The transcript that it starts with. `None` keeps the previous attempt's, without a copy.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub(crate) transcript: Option<Vec<&'a RawValue>>,
    /// Who took the key over, if anyone did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) owner: Option<Owner>,
    /// What was cut from the end of the previous attempt. Since version 2, its mark says that.
    #[serde(skip_serializing)]
    pub(crate) torn: Option<TornLine>,
}

/// Sums up the lines before it, so that a reader who wants no steps can start here.
#[derive(Serialize, Deserialize)]
pub(crate) struct Mark {
    /// Where this line was written. If it is elsewhere now, the file was edited.
    pub(crate) offset: u64,
    pub(crate) line: usize,
    /// The offset of the last mark of the attempt before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) previous: Option<u64>,
    pub(crate) progress: Progress,
}

/// All that is known of one attempt, apart from its steps.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) attempt: u64,
    pub(crate) owner: Owner,
    pub(crate) steps: u64,
    pub(crate) times: Times,
    /// `None` where none was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) torn: Option<TornLine>,
}

impl Entry<'_> {
    /// The count of steps after this entry, if it changes the transcript.
    pub(super) fn steps(&self) -> Option<u64> {
        match *self {
            Self::Step { number: steps, .. }
            | Self::Extend { steps, .. }
            | Self::Replace { steps, .. } => Some(steps),
            _ => None,
        }
    }
}

impl Header {
    pub(crate) fn new(key: &str, owner: Owner, authority: ResumeAuthority) -> Self {
        Self {
            key: key.into(),
            lane: owner.lane,
            origin: owner.origin,
            authority,
            removed: 0,
            removed_incomplete: 0,
            removed_ending: None,
        }
    }

    pub(crate) fn owner(&self) -> Owner {
        Owner {
            lane: self.lane.clone(),
            origin: self.origin.clone(),
        }
    }
}

impl Progress {
    pub(crate) fn new(begin: &Begin<'_>, owner_before: &Owner, at: Option<Timestamp>) -> Self {
        Self {
            attempt: begin.attempt,
            owner: begin.owner.as_ref().unwrap_or(owner_before).clone(),
            steps: begin.steps,
            times: Times {
                began_at: at,
                ..Times::default()
            },
            ending: None,
            torn: None,
        }
    }

    /// Takes in a line of this attempt, as it is written or as it is read.
    pub(super) fn advance(&mut self, entry: &Entry<'_>, at: Option<Timestamp>) {
        if let Some(steps) = entry.steps() {
            self.steps = steps;
            self.times.committed_at = at;
        } else if let Entry::End(ending) = entry {
            self.ending = Some(ending.clone());
            self.times.ended_at = at;
        }
    }

    pub(crate) fn to_attempt(&self, header: &Header, is_running: bool) -> Attempt {
        Attempt {
            key: header.key.clone(),
            lane: self.owner.lane.clone(),
            plugin: self.owner.plugin(),
            authority: header.authority,
            attempt: self.attempt,
            steps: self.steps,
            ending: (!is_running).then(|| self.ending.clone().unwrap_or(Ending::Killed)),
            times: self.times,
            // Half a line from a live writer is only a write in progress.
            torn: self.torn.filter(|_| !is_running),
        }
    }
}

#[expect(
    clippy::trivially_copy_pass_by_ref,
    reason = "serde passes a reference"
)]
fn is_zero(count: &u64) -> bool {
    *count == 0
}
