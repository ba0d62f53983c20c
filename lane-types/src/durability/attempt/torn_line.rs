//! What a crash cost an attempt.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What was dropped from the end of an attempt after a crash.
///
/// A killed writer can leave its last line unfinished, and that line is dropped. A power cut can leave
/// a hole among the steps that were not yet synced, and the hole is dropped with all that follows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TornLine {
    /// The number of the first dropped line, from 1, as the record was then.
    pub line: usize,
    /// How many lines were dropped, at least: a hole can hide some.
    #[serde(default = "one_line")]
    pub lines: usize,
    /// How many bytes were dropped.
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
    pub(crate) fn and(self, later: Self) -> Self {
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
