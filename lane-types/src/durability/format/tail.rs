//! Writes the lines at the end of a record, and tells when it is due a sync or a compaction.

use serde_json::value::RawValue;

use super::{Begin, Entry, Header, Progress, Record, entry::Mark, line::Line};
use crate::durability::{Ending, Timestamp, TornLine, opening::Owner};

/// The most that is written between two marks, and so what a status check has to parse.
pub(super) const MARK_EVERY: u64 = 8 << 10;

/// A record up to this long is read whole by a backlog, so it needs no mark after an ending.
pub(super) const SHORT_RECORD: u64 = 4 << 10;

/// The most that is left unsynced. It bounds what a power cut costs a frame writer, and the search
/// for a hole.
const MAX_UNSYNCED: u64 = 1 << 20;

/// A record is compacted once it is twice what it holds, and this much more.
const SLACK: u64 = 512 << 10;

/// About what an attempt takes, apart from its steps.
const ATTEMPT_BYTES: u64 = 400;

/// The state of a record's end. A writer advances a copy, and keeps it if the write succeeds.
#[derive(Clone)]
pub(crate) struct Tail {
    len: u64,
    lines: usize,
    /// How much of `len` is known to be on disk.
    synced: u64,
    /// The end of the last mark.
    marked: u64,
    /// The start of the last mark, for as long as it is the last line and says all that is known.
    closing_mark: Option<u64>,
    /// The start of the last mark of the attempt before the latest.
    previous_mark: Option<u64>,
    owner: Owner,
    latest: Option<Progress>,
    /// What compaction would leave of the steps that only the latest attempt has.
    own_bytes: u64,
    /// What compaction would leave of everything else.
    other_bytes: u64,
}

impl Tail {
    /// Starts a record that is written whole.
    pub(crate) fn create(header: Header, out: &mut Vec<u8>) -> Self {
        let mut tail = Self {
            len: 0,
            lines: 0,
            // The record appears all at once, so none of its lines follows unsynced bytes.
            synced: u64::MAX,
            marked: 0,
            closing_mark: None,
            previous_mark: None,
            owner: header.owner(),
            latest: None,
            own_bytes: 0,
            other_bytes: 0,
        };
        tail.line(&Entry::Record(header), None, out);
        tail
    }

    /// The end of a record, short of any torn line. The next line must begin an attempt.
    pub(crate) fn of(record: &Record<'_>) -> Self {
        let mut other_bytes = 0;
        for index in 0..record.attempts.len() {
            let (_, steps) = record.unshared_steps(index, index > 0);
            other_bytes += ATTEMPT_BYTES + steps.iter().map(|(_, step)| size(step)).sum::<u64>();
        }
        let latest = record.attempts.last();
        Self {
            len: record.len,
            lines: record.lines,
            synced: 0,
            marked: record.closing_mark.map_or(0, |_| record.len),
            closing_mark: record.closing_mark,
            previous_mark: latest.and_then(|latest| latest.previous_mark),
            owner: record.owner(),
            latest: latest.map(|latest| latest.progress.clone()),
            own_bytes: 0,
            other_bytes,
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    /// The next mark says what was dropped from the latest attempt.
    pub(super) fn note_torn(&mut self, torn: TornLine) {
        if let Some(latest) = &mut self.latest {
            latest.torn = Some(torn);
            self.closing_mark = None;
        }
    }

    /// Adds the lines that close the latest attempt and begin `owner`'s.
    pub(crate) fn begin(
        &mut self,
        mut begin: Begin<'_>,
        owner: &Owner,
        at: Option<Timestamp>,
        out: &mut Vec<u8>,
    ) {
        if self.closing_mark.is_none() {
            self.mark(out);
        }
        self.previous_mark = self.closing_mark;
        begin.owner = (*owner != self.owner).then(|| owner.clone());
        self.owner = owner.clone();
        self.latest = Some(Progress::new(&begin, owner, at));
        self.other_bytes += self.own_bytes + ATTEMPT_BYTES;
        self.own_bytes = begin.transcript.iter().flatten().copied().map(size).sum();
        self.add(&Entry::Begin(begin), at, out);
    }

    /// Adds a line of the latest attempt.
    pub(crate) fn add(&mut self, entry: &Entry<'_>, at: Option<Timestamp>, out: &mut Vec<u8>) {
        let total = |steps: &[&RawValue]| steps.iter().copied().map(size).sum::<u64>();
        match entry {
            Entry::Step { data, .. } => self.own_bytes += size(data),
            Entry::Extend { data, .. } => self.own_bytes += total(data),
            Entry::Replace { transcript, .. } => self.own_bytes = total(transcript),
            _ => {}
        }
        self.line(entry, at, out);
        if let Some(latest) = &mut self.latest {
            latest.advance(entry, at);
        }
        if self.len - self.marked > MARK_EVERY {
            self.mark(out);
        }
    }

    /// Adds the latest attempt's ending, and a mark that spares a backlog the search for one.
    pub(crate) fn end(&mut self, ending: Ending, at: Timestamp, out: &mut Vec<u8>) {
        self.add(&Entry::End(ending), Some(at), out);
        if self.len > SHORT_RECORD && self.closing_mark.is_none() {
            self.mark(out);
        }
    }

    pub(crate) fn mark(&mut self, out: &mut Vec<u8>) {
        let Some(progress) = self.latest.clone() else {
            return;
        };
        let mark = Mark {
            offset: self.len,
            line: self.lines + 1,
            previous: self.previous_mark,
            progress,
        };
        let offset = self.len;
        self.line(&Entry::Mark(Box::new(mark)), None, out);
        self.closing_mark = Some(offset);
        self.marked = self.len;
    }

    fn line(&mut self, entry: &Entry<'_>, at: Option<Timestamp>, out: &mut Vec<u8>) {
        let start = out.len();
        Line::write(entry, at, self.unsynced(), out);
        self.len += (out.len() - start) as u64;
        self.lines += 1;
        self.closing_mark = None;
    }

    pub(crate) fn unsynced(&self) -> u64 {
        self.len.saturating_sub(self.synced)
    }

    pub(crate) fn is_due_a_sync(&self) -> bool {
        self.unsynced() > MAX_UNSYNCED
    }

    pub(crate) fn note_sync(&mut self) {
        self.synced = self.len;
    }

    pub(crate) fn is_due_a_compaction(&self) -> bool {
        self.len > 2 * (self.own_bytes + self.other_bytes) + SLACK
    }

    /// Takes the record's present length for what it holds: compaction cannot make it shorter.
    pub(crate) fn note_compaction(&mut self) {
        self.other_bytes = self.len.saturating_sub(self.own_bytes);
    }
}

/// The length of a step in a list, with the comma after it.
fn size(step: &RawValue) -> u64 {
    step.get().len() as u64 + 1
}
