//! Reads how a record's attempts stand from its marks, without reading their steps.
//!
//! This is a short cut. Whatever it does not expect makes it give up, and the caller then parses
//! the whole record, which also names any damage.

use std::ops::Range;

use super::record::lines;
use super::{Entry, Header, Progress, Record, entry::Mark, has_hole, line::Line, tail::MARK_EVERY};
use crate::durability::{Part, Store};

/// Enough for a header or a mark with no long text in it.
const LINE_BYTES: u64 = 1 << 10;

pub(crate) struct Summary {
    pub(crate) header: Header,
    /// The last few attempts, or all of them, in order.
    pub(crate) attempts: Vec<Progress>,
    /// The mark of the attempt before those.
    previous_mark: Option<u64>,
    /// What was passed over, although a power cut could have left a hole in it.
    unchecked: Range<u64>,
}

impl Summary {
    /// How much of a record's start [`Self::from_marks`] is given.
    pub(crate) const HEAD_BYTES: u64 = 2 * MARK_EVERY;

    /// Reads the latest attempt of the record whose start is `head`.
    pub(crate) fn from_marks(store: &dyn Store, name: &str, head: &Part) -> Option<Self> {
        let long_header;
        let mut header = &head.bytes;
        if !header.contains(&b'\n') {
            long_header = line_at(store, name, 0)?;
            header = &long_header;
        }
        let record = Record::parse_header(header, name, "").ok();
        let mut record = record.filter(|it| it.is_current)?;

        let (mark, tail) = last_mark(store, name, head.record_len)?;
        let skipped = mark.offset;
        record.skip_to(mark);
        record.read_on(&tail).ok()?;
        Some(Self {
            unchecked: record.synced..skipped,
            ..Self::from(record)
        })
    }

    /// Adds every earlier attempt, with one short read for each.
    pub(crate) fn with_earlier_attempts(mut self, store: &dyn Store, name: &str) -> Option<Self> {
        self.attempts.reverse();
        while let Some(later) = self.attempts.last()
            && let earlier = later.attempt.checked_sub(1)?
            && earlier > self.header.removed
        {
            let offset = self.previous_mark?;
            let mark = mark_at(&line_at(store, name, offset)?, offset);
            let mark = mark.filter(|it| it.progress.attempt == earlier)?;
            self.previous_mark = mark.previous;
            self.attempts.push(mark.progress);
        }
        self.attempts.reverse();
        Some(self)
    }

    /// The highest attempt number ever used.
    pub(crate) fn latest_number(&self) -> u64 {
        let latest = self.attempts.last();
        latest.map_or(self.header.removed, |it| it.attempt)
    }

    /// Whether all that was passed over is synced, or has no hole.
    pub(crate) fn is_sound(&self, store: &dyn Store, name: &str) -> bool {
        let has_no_hole = |part: Part| !has_hole(&part.bytes);
        self.unchecked.is_empty()
            || read(store, name, self.unchecked.clone()).is_some_and(has_no_hole)
    }
}

impl From<Record<'_>> for Summary {
    fn from(record: Record<'_>) -> Self {
        Self {
            header: record.header,
            previous_mark: record.attempts.first().and_then(|it| it.previous_mark),
            attempts: record.attempts.into_iter().map(|it| it.progress).collect(),
            unchecked: 0..0,
        }
    }
}

/// The last mark, and the record from its line on.
fn last_mark(store: &dyn Store, name: &str, len: u64) -> Option<(Mark, Vec<u8>)> {
    let mut window = MARK_EVERY + LINE_BYTES;
    loop {
        let start = len.saturating_sub(window);
        let mut tail = read(store, name, start..len)?.bytes;
        let mut at = tail.len();
        let mark = tail
            .split_inclusive(|&byte| byte == b'\n')
            .rev()
            .find_map(|line| {
                at -= line.len();
                mark_at(line, start + at as u64)
            });
        match mark {
            Some(mark) => return Some((mark, tail.split_off(at))),
            None if start == 0 => return None,
            None => window = window.saturating_mul(4),
        }
    }
}

fn mark_at(line: &[u8], offset: u64) -> Option<Mark> {
    match Line::read(line).ok()?.entry {
        Entry::Mark(mark) if mark.offset == offset => Some(*mark),
        _ => None,
    }
}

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
