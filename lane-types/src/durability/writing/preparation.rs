//! Decides what a record needs before a new attempt is added to it.

use crate::durability::format::{Record, Tail};

/// What must be done before an attempt can be added to a record.
pub(crate) enum Preparation {
    /// Create the record, starting with these bytes.
    Create(Vec<u8>),
    /// Replace it with these bytes, since it has format version 1 or was edited.
    Rewrite(Vec<u8>),
    /// Add to it as it is, once any line that the last writer left unfinished is cut off.
    Append {
        has_torn_line: bool,
        /// If steps may be unsynced, the last writer may also have seen a sync fail.
        may_have_unsynced_steps: bool,
    },
}

impl Preparation {
    /// What the record needs, and its tail once that is done. `stored` is what it was parsed from.
    pub(crate) fn of(record: &Record<'_>, stored: &[u8]) -> (Self, Tail) {
        if !record.is_appendable {
            let (bytes, tail) = record.compacted(0);
            return (Self::Rewrite(bytes), tail);
        }
        let tail = Tail::of(record);
        let preparation = Self::Append {
            has_torn_line: tail.len() < stored.len() as u64,
            may_have_unsynced_steps: record.may_have_unsynced_steps(),
        };
        (preparation, tail)
    }
}
