//! What a handle asks to have written, and how soon.

use serde_json::value::RawValue;

use crate::ResumeAuthority;
use crate::durability::{Error, FrameWrites, Step, Timestamp, format::Entry, step};

/// When a committed step reaches the store.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    /// Written and synced before the commit returns.
    Synced,
    /// Written before the commit returns, and synced now and then.
    Unsynced,
    /// Kept in memory until the attempt ends.
    AtEnding,
}

/// A `commit` or a `replace`.
pub(super) struct Change {
    /// The count of steps after it.
    pub(super) steps: u64,
    pub(super) at: Timestamp,
    data: Data,
}

enum Data {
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
    /// A commit of `step`, to an attempt that has `steps_before` steps.
    pub(super) fn adding(step: &impl Step, steps_before: u64) -> Result<Self, Error> {
        let Some(steps) = steps_before.checked_add(1) else {
            return Err(Error::Unstorable {
                path: String::new(),
                cause: "no step number is left".into(),
            });
        };
        Ok(Self {
            steps,
            at: Timestamp::now(),
            data: Data::Step(step::encode(step)?),
        })
    }

    /// A replacement of the transcript, which leaves the count of `steps` as it is.
    pub(super) fn replacing(transcript: &[impl Step], steps: u64) -> Result<Self, Error> {
        Ok(Self {
            steps,
            at: Timestamp::now(),
            data: Data::Transcript(step::encode_all(transcript)?),
        })
    }

    pub(super) fn is_replacement(&self) -> bool {
        matches!(self.data, Data::Transcript(_))
    }

    /// What its line in the record says.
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
