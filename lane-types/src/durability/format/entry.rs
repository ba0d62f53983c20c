//! What a line of a record can say.

use std::prelude::rust_2024::*;

use serde::{Deserialize, Serialize};

use crate::ResumeAuthority;
use crate::durability::{Ending, TornLine};

/// A step is a `D`. Readers leave it raw JSON, so that they can list a record of any step type.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry<D> {
    Record(Header),
    Begin(Begin<D>),
    Step { number: u64, data: D },
    Replace { steps: u64, transcript: Vec<D> },
    End(Ending),
}

/// The first line: whose record this is.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) key: String,
    pub(crate) lane: String,
    pub(crate) authority: ResumeAuthority,
    /// How many attempts were removed, so that their numbers are not used again.
    pub(crate) removed: u64,
}

/// The start of an attempt.
#[derive(Serialize, Deserialize)]
pub(crate) struct Begin<D> {
    pub(crate) attempt: u64,
    /// The count of steps that it starts with.
    pub(crate) steps: u64,
    /// The transcript that it starts with. `None` keeps the previous attempt's, without a copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) transcript: Option<Vec<D>>,
    /// What was cut from the end of the previous attempt to make way for this line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) torn: Option<TornLine>,
}
