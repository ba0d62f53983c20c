//! The note that a completed attempt leaves with its store, so that a backlog need not read the record.
//!
//! Every worker of a fleet looks at every key. The note is only a short cut: a record without one, or
//! with one that this build cannot read, is read as usual.

use serde::{Deserialize, Serialize};

use crate::ResumeAuthority;
use crate::durability::opening::Owner;

/// Says that the latest attempt completed, and whose the key is.
#[derive(Serialize, Deserialize)]
pub(crate) struct Completion {
    pub(crate) owner: Owner,
    pub(crate) authority: ResumeAuthority,
}

/// A note of another version does not parse.
#[derive(Serialize, Deserialize)]
enum Versioned<C> {
    #[serde(rename = "completed_v1")]
    One(C),
}

impl Completion {
    pub(crate) fn to_note(&self) -> Option<String> {
        serde_json::to_string(&Versioned::One(self)).ok()
    }

    pub(crate) fn from_note(note: &str) -> Option<Self> {
        let Versioned::One(completion) = serde_json::from_str(note).ok()?;
        Some(completion)
    }
}
