//! What a handle asks to have written, and how soon.

use serde_json::value::RawValue;

use crate::ResumeAuthority;
use crate::durability::{FrameWrites, Timestamp, format::Entry};

/// When a committed step reaches the store.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    Synced,
    Unsynced,
    AtEnding,
}

/// A `commit` or a `replace`.
pub(super) struct Change {
    /// The count of steps after it.
    pub(super) steps: u64,
    pub(super) at: Timestamp,
    pub(super) data: Data,
}

pub(super) enum Data {
    Step(Box<RawValue>),
    Transcript(Vec<Box<RawValue>>),
}

impl Pace {
    pub(crate) fn of(authority: ResumeAuthority, frame_writes: FrameWrites) -> Self {
        match (authority, frame_writes) {
            (ResumeAuthority::Own, _) => Self::Synced,
            (_, FrameWrites::EachStep) => Self::Unsynced,
            (_, FrameWrites::AtEnding) => Self::AtEnding,
        }
    }
}

impl Change {
    pub(super) fn entry(&self) -> Entry<'_> {
        match &self.data {
            Data::Step(data) => Entry::Step {
                number: self.steps,
                data,
            },
            Data::Transcript(transcript) => Entry::Replace {
                steps: self.steps,
                transcript: transcript.iter().map(Box::as_ref).collect(),
            },
        }
    }

    /// How much JSON it holds, with the commas between its steps.
    pub(super) fn json_len(&self) -> usize {
        match &self.data {
            Data::Step(data) => data.get().len(),
            Data::Transcript(steps) => steps.iter().map(|step| step.get().len() + 1).sum(),
        }
    }
}
