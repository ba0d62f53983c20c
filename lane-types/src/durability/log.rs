//! Writes a claimed record: so that a failed write leaves no trace, and the record stays compact.

use std::io;

use serde_json::value::RawValue;

use super::claimed::Claimed;
use super::format::{Begin, Entry, Record, Tail};
use super::{Claim, Ending, Error, Timestamp, owner::Owner};

/// When a committed step reaches the store.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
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

/// What must be done before an attempt can be added to a record.
pub(super) enum Preparation {
    /// Create the record, starting with these bytes.
    Create(Vec<u8>),
    /// Replace it with these: it has an older version, or was edited.
    Rewrite(Vec<u8>),
    /// Cut it off at its tail, before a torn line.
    Cut,
    Nothing,
}

pub(super) struct Log {
    pub(super) claimed: Claimed,
    /// The end of all that was acknowledged.
    tail: Tail,
    /// Whether the record may hold more than that.
    has_stray_bytes: bool,
    pace: Pace,
    /// What the handle has taken and the store has not.
    pending: Vec<Change>,
    /// After a compaction fails, the next waits until the record is this long.
    compact_from: u64,
}

/// The lines of the pending changes, and the tail after them.
pub(super) struct Write {
    lines: Vec<u8>,
    tail: Tail,
}

impl Preparation {
    pub(super) fn of(record: &Record<'_>, stored: &[u8]) -> (Self, Tail) {
        let tail = Tail::of(record);
        if !record.is_current {
            let (bytes, tail) = record.compacted(0);
            (Self::Rewrite(bytes), tail)
        } else if tail.len() < stored.len() as u64 {
            (Self::Cut, tail)
        } else {
            (Self::Nothing, tail)
        }
    }
}

impl Log {
    pub(super) fn new(claimed: Claimed, tail: Tail, pace: Pace) -> Self {
        Self {
            claimed,
            tail,
            has_stray_bytes: false,
            pace,
            pending: Vec::new(),
            compact_from: 0,
        }
    }

    /// Always synced, so that not even a power cut lets an attempt's number be used twice.
    pub(super) fn begin(
        &mut self,
        preparation: Preparation,
        begin: Begin<'_>,
        owner: &Owner,
        at: Timestamp,
    ) -> Result<(), Error> {
        // Marked first, so that no reader finds the attempt and takes it for dead.
        self.claimed.call(|it| it.mark_running(begin.attempt))?;
        match preparation {
            // It is written whole, so that no reader meets half a header.
            Preparation::Create(mut bytes) => {
                self.tail.begin(begin, owner, Some(at), &mut bytes);
                self.tail.note_sync();
                return self.claimed.rewrite(&bytes).inspect_err(|_| {
                    let _ = self.claimed.call(|it| it.delete());
                });
            }
            Preparation::Rewrite(bytes) => self.claimed.call(|it| it.replace(&bytes))?,
            Preparation::Cut => self.has_stray_bytes = true,
            Preparation::Nothing => {}
        }
        self.sync()?;
        let write = self.prepare(|tail, lines| tail.begin(begin, owner, Some(at), lines));
        self.append(write, true)
    }

    /// Takes a change, and says whether it is to be saved now.
    pub(super) fn take(&mut self, change: Change) -> bool {
        if self.pace == Pace::AtEnding && matches!(change.data, Data::Transcript(_)) {
            self.pending.clear();
        }
        self.pending.push(change);
        self.pace != Pace::AtEnding
    }

    /// Forgets the last change, which could not be saved.
    pub(super) fn give_back(&mut self) {
        self.pending.pop();
    }

    pub(super) fn prepare_pending(&self) -> Write {
        self.prepare(|tail, lines| {
            for change in &self.pending {
                tail.add(&change.entry(), Some(change.at), lines);
            }
        })
    }

    pub(super) fn save(&mut self, write: Write) -> Result<(), Error> {
        self.append(write, self.pace == Pace::Synced)
    }

    /// Hands the write to a store that needs no thread to wait for it, if this is one and there is
    /// no more to do than that. What `done` is told goes to [`Self::finish_queued`].
    pub(super) fn try_queue(
        &mut self,
        write: &Write,
        done: Box<dyn FnOnce(io::Result<()>) + Send>,
    ) -> bool {
        let is_plain = !self.has_stray_bytes
            && !write.tail.is_due_a_sync()
            && !self.is_due_a_compaction(&write.tail);
        let queue = |claim: &mut dyn Claim| Ok(claim.queue_append(&write.lines, done));
        is_plain && self.claimed.call(queue).unwrap_or(false)
    }

    pub(super) fn finish_queued(
        &mut self,
        write: Write,
        outcome: io::Result<()>,
    ) -> Result<(), Error> {
        self.has_stray_bytes = outcome.is_err();
        outcome.map_err(|cause| self.claimed.error(cause))?;
        self.tail = write.tail;
        self.tail.note_sync();
        self.pending.clear();
        Ok(())
    }

    /// The steps are synced first, so that no hole is ever found before an ending.
    pub(super) fn end(&mut self, ending: Ending, at: Timestamp) -> Result<(), Error> {
        if !self.pending.is_empty() {
            self.append(self.prepare_pending(), true)?;
        }
        if self.tail.unsynced() > 0 {
            self.sync()?;
        }
        let write = self.prepare(|tail, lines| tail.add(&Entry::End(ending), Some(at), lines));
        self.append(write, true)
    }

    fn prepare(&self, add: impl FnOnce(&mut Tail, &mut Vec<u8>)) -> Write {
        let (mut tail, mut lines) = (self.tail.clone(), Vec::with_capacity(2 << 10));
        add(&mut tail, &mut lines);
        Write { lines, tail }
    }

    fn append(&mut self, write: Write, must_sync: bool) -> Result<(), Error> {
        let is_long = write.tail.is_due_a_sync();
        self.append_lines(write, must_sync || is_long)?;
        self.pending.clear();

        // The write is safe by now, so neither of these may fail it.
        if self.is_due_a_compaction(&self.tail) && self.compact().is_err() {
            self.compact_from = self.tail.len() + self.tail.len() / 4;
        } else if is_long {
            // Tells readers of the sync, so that they need not search so much for a hole.
            let _ = self.append_lines(self.prepare(Tail::mark), false);
        }
        Ok(())
    }

    fn append_lines(&mut self, write: Write, sync: bool) -> Result<(), Error> {
        self.cut_stray_bytes()?;
        let appended = self.claimed.call(|claim| {
            claim.append(&write.lines)?;
            if sync { claim.sync() } else { Ok(()) }
        });
        if appended.is_err() {
            self.has_stray_bytes = true;
            // If this fails too, the next append tries again before it writes.
            let _ = self.cut_stray_bytes();
            return appended;
        }
        self.tail = write.tail;
        if sync {
            self.tail.note_sync();
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<(), Error> {
        self.cut_stray_bytes()?;
        self.claimed.call(|it| it.sync())?;
        self.tail.note_sync();
        Ok(())
    }

    fn cut_stray_bytes(&mut self) -> Result<(), Error> {
        if self.has_stray_bytes {
            self.claimed.call(|it| it.truncate(self.tail.len()))?;
            self.has_stray_bytes = false;
        }
        Ok(())
    }

    fn is_due_a_compaction(&self, tail: &Tail) -> bool {
        tail.is_due_a_compaction() && tail.len() >= self.compact_from
    }

    fn compact(&mut self) -> Result<(), Error> {
        let compacted = self.claimed.read(|record, _| record.compacted(0))?;
        // What was read must be all that was written, or compaction would make a loss final.
        let steps = |tail: &Tail| tail.latest().map(|it| (it.attempt, it.steps, it.torn));
        let Some((bytes, tail)) = compacted.filter(|it| steps(&it.1) == steps(&self.tail)) else {
            return Err(self
                .claimed
                .error(io::Error::other("the record was changed")));
        };
        self.claimed.call(|it| it.replace(&bytes))?;
        (self.tail, self.compact_from) = (tail, 0);
        self.sync()
    }
}

impl Change {
    fn entry(&self) -> Entry<'_> {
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
}
