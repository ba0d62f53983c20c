//! Tells what a crash leaves at the end of a record from damage.
//!
//! A killed writer leaves a line without its break. A power cut leaves a hole in what was not synced.

use super::line::{Fault, Line};
use super::{Progress, record::lines};
use crate::durability::TornLine;

/// A writer of version 2 kept tabs after its record, and wrote the next lines over them.
const TAB: u8 = b'\t';

/// The end of a record, from its first faulty line on.
pub(super) struct FaultyEnd<'a> {
    pub(super) bytes: &'a [u8],
    /// The first line's number, and what is wrong with it.
    pub(super) line: usize,
    pub(super) fault: &'a Fault,
    /// The format version of the sound line before it.
    pub(super) version: u64,
    /// Whether the attempt's steps were written without a sync for each.
    pub(super) skips_syncs: bool,
}

/// Whether a hole could be among these bytes, whichever version wrote them.
pub(super) fn may_have_hole(bytes: &[u8]) -> bool {
    memchr::memchr2(0, TAB, bytes).is_some()
}

impl FaultyEnd<'_> {
    /// What `attempt` loses if these bytes are dropped, or `None` if no crash explains them.
    pub(super) fn as_torn(&self, attempt: &Progress) -> Option<TornLine> {
        let is_hole = |byte: u8| byte == 0 || (byte == TAB && self.version == 2);
        let first = lines(self.bytes).next()?;
        let is_cut_short = matches!(self.fault, Fault::Malformed(_)) && !first.ends_with(b"\n");
        if !is_cut_short && !first.iter().copied().any(is_hole) {
            return None;
        }

        // Whole lines may follow a hole. A crash explains that only if none of them is damaged, and none
        // says that the place of the hole had been synced.
        let mut distance = 0;
        let mut last_step = None;
        for piece in self.bytes.split(|&byte| byte == b'\n' || is_hole(byte)) {
            if !piece.is_empty() {
                match Line::read(piece) {
                    Err(Fault::Malformed(_)) => {}
                    Err(Fault::Damaged(_) | Fault::Newer(_)) => return None,
                    Ok(later) if self.was_synced_before(&later, distance) => return None,
                    Ok(later) => last_step = later.entry.steps().or(last_step),
                }
            }
            distance += piece.len() as u64 + 1;
        }

        let spare_room = self.bytes.iter().rev().take_while(|&&byte| byte == TAB);
        let dropped = &self.bytes[..self.bytes.len() - spare_room.count()];
        // A hole hides line breaks, and each step that it took had a line.
        let steps_lost = last_step.map_or(0, |last: u64| last.saturating_sub(attempt.steps));
        let steps_lost = usize::try_from(steps_lost).unwrap_or(usize::MAX);
        Some(TornLine {
            line: self.line,
            lines: lines(dropped).count().max(steps_lost),
            bytes: dropped.len(),
            last_step,
        })
    }

    /// Whether a `later` line, this far into the bytes, says that their start had reached the disk.
    fn was_synced_before(&self, later: &Line<'_>, distance: u64) -> bool {
        match later.unsynced {
            Some(unsynced) => unsynced < distance,
            // Version 1 does not say. It synced before every line but the steps of a frame writer.
            None => !self.skips_syncs || later.entry.steps().is_none(),
        }
    }
}
