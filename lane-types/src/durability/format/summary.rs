//! Reads how a record's attempts stand from its marks, without reading their steps.
//!
//! This is a short cut. Whatever it does not expect makes it give up, and the caller then parses
//! the whole record, which also names any damage.

use std::ops::Range;

use super::record::lines;
use super::tail::MARK_EVERY;
use super::{Entry, Header, Outcome, Progress, Record, entry::Mark, line::Line, torn};
use crate::durability::opening::Owner;
use crate::durability::{Ends, Part, Store};

/// Enough for a header or a mark with no long text in it.
const LINE_BYTES: u64 = 1 << 10;

pub(crate) struct Summary {
    pub(crate) header: Header,
    /// The last few attempts, or all of them, in order.
    pub(crate) attempts: Vec<Progress>,
    /// Whether every line was read, so that the record is known to be sound.
    pub(crate) is_of_the_whole: bool,
    /// The mark of the attempt before those.
    previous_mark: Option<u64>,
    /// What was passed over, although a power cut could have left a hole in it.
    unchecked: Range<u64>,
}

impl Summary {
    /// How much of a record's start [`Self::from_marks`] is given.
    pub(crate) const HEAD_BYTES: u64 = 2 * MARK_EVERY;

    /// How much of a record's start and end to give [`Self::from_ends`]. The first pair is enough for
    /// most records that end in a mark, and the second for most others.
    pub(crate) const ENDS_BYTES: [(u64, u64); 2] = [
        (LINE_BYTES, super::tail::SHORT_RECORD - LINE_BYTES),
        (LINE_BYTES, MARK_EVERY + 2 * LINE_BYTES),
    ];

    /// Reads the latest attempt of the record whose start is `head`.
    pub(crate) fn from_marks(store: &dyn Store, name: &str, head: &Part) -> Option<Self> {
        let long_header;
        let mut header = &head.bytes;
        if !header.contains(&b'\n') {
            long_header = line_at(store, name, 0)?;
            header = &long_header;
        }
        let record = Record::parse_header(header, name, "").ok()?;

        // One long step can put the last mark further back than this, so the window grows.
        let mut window = MARK_EVERY + LINE_BYTES;
        loop {
            let start = head.record_len.saturating_sub(window);
            let end = read(store, name, start..head.record_len)?.bytes;
            match last_mark(&end, start) {
                Some((mark, rest)) => return Self::from_mark(record, mark, rest),
                None if start == 0 => return None,
                None => window = window.saturating_mul(4),
            }
        }
    }

    /// Reads the latest attempt from these bytes alone.
    pub(crate) fn from_ends(name: &str, ends: &Ends) -> Option<Self> {
        let start = ends.record_len.checked_sub(ends.last.len() as u64)?;
        // The two ends meet, so they are the whole record.
        if start == ends.first.len() as u64 {
            let whole = [&ends.first[..], &ends.last].concat();
            return Record::parse(&whole, name, "").ok().map(Self::from);
        }
        let record = Record::parse_header(&ends.first, name, "").ok()?;
        let (mark, rest) = last_mark(&ends.last, start)?;
        let summary = Self::from_mark(record, mark, rest)?;
        let is_all_in_sight = summary.unchecked.is_empty() || start <= summary.unchecked.start;
        (is_all_in_sight && !torn::may_have_hole(&ends.last)).then_some(summary)
    }

    /// `record` has only its header, and `rest` starts with the mark's line.
    fn from_mark<'a>(mut record: Record<'a>, mark: Mark, rest: &'a [u8]) -> Option<Self> {
        if !record.is_appendable {
            return None;
        }
        let skipped = mark.offset;
        record.skip_to(mark);
        record.read_on(rest).ok()?;
        Some(Self {
            is_of_the_whole: false,
            unchecked: record.synced..skipped,
            ..Self::from(record)
        })
    }

    /// Adds every earlier attempt, with one short read for each.
    pub(crate) fn with_earlier_attempts(mut self, store: &dyn Store, name: &str) -> Option<Self> {
        // Each mark points to the one before, so the attempts are gathered newest first.
        self.attempts.reverse();
        while let Some(later) = self.attempts.last() {
            let earlier = later.attempt.checked_sub(1)?;
            if earlier <= self.header.removed {
                break;
            }
            let offset = self.previous_mark?;
            let mark = mark_at(&line_at(store, name, offset)?, offset)?;
            if mark.progress.attempt != earlier {
                return None;
            }
            self.previous_mark = mark.previous;
            self.attempts.push(mark.progress);
        }
        self.attempts.reverse();
        Some(self)
    }

    /// The highest attempt number ever used.
    pub(crate) fn latest_number(&self) -> u64 {
        let latest = self.attempts.last();
        latest.map_or(self.header.removed, |latest| latest.attempt)
    }

    pub(crate) fn owner(&self) -> Owner {
        let latest = self.attempts.last();
        latest.map_or_else(|| self.header.owner(), |latest| latest.owner.clone())
    }

    pub(crate) fn outcome(&self) -> Outcome {
        Outcome::new(&self.header, self.attempts.iter())
    }

    /// Whether all that was passed over is synced, or has no hole.
    pub(crate) fn is_sound(&self, store: &dyn Store, name: &str) -> bool {
        let has_no_hole = |part: Part| !torn::may_have_hole(&part.bytes);
        self.unchecked.is_empty()
            || read(store, name, self.unchecked.clone()).is_some_and(has_no_hole)
    }
}

impl From<Record<'_>> for Summary {
    fn from(record: Record<'_>) -> Self {
        let previous_mark = record
            .attempts
            .first()
            .and_then(|first| first.previous_mark);
        let attempts = record.attempts.into_iter();
        Self {
            header: record.header,
            attempts: attempts.map(|stored| stored.progress).collect(),
            is_of_the_whole: true,
            previous_mark,
            unchecked: 0..0,
        }
    }
}

/// The last mark in a record's `end`, which is at the offset `start`, and all from its line on.
fn last_mark(end: &[u8], start: u64) -> Option<(Mark, &[u8])> {
    let mut line_start = end.len();
    for line in end.split_inclusive(|&byte| byte == b'\n').rev() {
        line_start -= line.len();
        if let Some(mark) = mark_at(line, start + line_start as u64) {
            return Some((mark, &end[line_start..]));
        }
    }
    None
}

/// The mark on this line, if it has one that was written at this `offset`.
fn mark_at(line: &[u8], offset: u64) -> Option<Mark> {
    match Line::read(line).ok()?.entry {
        Entry::Mark(mark) if mark.offset == offset => Some(*mark),
        _ => None,
    }
}

/// Reads the line that starts at `offset`, however long it is.
fn line_at(store: &dyn Store, name: &str, offset: u64) -> Option<Vec<u8>> {
    let mut window = LINE_BYTES;
    loop {
        let bytes = read(store, name, offset..offset.checked_add(window)?)?.bytes;
        let line = lines(&bytes).next()?;
        if line.ends_with(b"\n") || (bytes.len() as u64) < window {
            return Some(line.to_vec());
        }
        window = window.checked_mul(4)?;
    }
}

fn read(store: &dyn Store, name: &str, range: Range<u64>) -> Option<Part> {
    store.read_part(name, range).ok()?
}
