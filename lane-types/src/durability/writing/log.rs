//! Appends to a claimed record. A failed write leaves no trace, and the record is kept compact.

use std::io::{self, ErrorKind};

use super::Preparation;
use super::change::{Change, Pace};
use crate::durability::format::{Begin, Completion, Record, Tail};
use crate::durability::opening::{Claimed, Owner};
use crate::durability::{Claim, Ending, Error, Timestamp};

/// Enough for what a line has beside its steps, and for a mark after it.
const LINE_ROOM: usize = 1 << 10;

/// The one writer of a record. Every call blocks.
pub(crate) struct Log {
    pub(crate) claimed: Claimed,
    /// The end of all that was acknowledged.
    tail: Tail,
    /// Whether the record may hold bytes past `tail`, from a failed write or a crash.
    has_stray_bytes: bool,
    /// Whether a sync may have failed on acknowledged lines. Linux then takes their pages for written,
    /// so a later sync proves nothing until they are written again.
    is_sync_in_doubt: bool,
    pace: Pace,
    /// What to tell the store if the attempt completes.
    completion: Completion,
    /// What the handle has taken and the store has not.
    pending: Vec<Change>,
    /// After a compaction fails, the next waits until the record is this long.
    compact_from: u64,
}

/// Lines that are ready to append, and what the tail will be once they are.
pub(super) struct Write {
    lines: Vec<u8>,
    tail: Tail,
}

impl Log {
    pub(crate) fn new(claimed: Claimed, tail: Tail, pace: Pace, completion: Completion) -> Self {
        Self {
            claimed,
            tail,
            has_stray_bytes: false,
            is_sync_in_doubt: false,
            pace,
            completion,
            pending: Vec::new(),
            compact_from: 0,
        }
    }

    /// Begins an attempt. This is always synced, so that not even a power cut lets an attempt's
    /// number be used twice.
    pub(crate) fn begin(
        &mut self,
        preparation: Preparation,
        begin: Begin<'_>,
        owner: &Owner,
        at: Timestamp,
    ) -> Result<(), Error> {
        // Each way marks the attempt first, so that no reader finds it and takes it for dead.
        let attempt = begin.attempt;
        match preparation {
            // It is written whole, so that no reader meets half a header.
            Preparation::Create(mut bytes) => {
                self.tail.begin(begin, owner, Some(at), &mut bytes);
                self.tail.note_sync();
                return self.claimed.create_running(attempt, &bytes);
            }
            Preparation::Rewrite(bytes) => {
                self.claimed.call(|claim| claim.mark_running(attempt))?;
                self.claimed.call(|claim| claim.replace(&bytes))?;
            }
            Preparation::Append {
                has_torn_line,
                may_have_unsynced_steps,
            } => {
                self.claimed.call(|claim| claim.mark_running(attempt))?;
                self.has_stray_bytes = has_torn_line;
                self.is_sync_in_doubt = may_have_unsynced_steps;
            }
        }
        self.sync()?;
        let write = self.prepare(0, |tail, lines| tail.begin(begin, owner, Some(at), lines));
        self.append(write, true)
    }

    /// Writes a change at this log's pace. On failure the change is forgotten.
    pub(super) fn write(&mut self, change: Change) -> Result<(), Error> {
        self.add_pending(change);
        if self.waits_for_ending() {
            return Ok(());
        }
        let saved = self.save(self.prepare_pending());
        if saved.is_err() {
            self.forget_last_pending();
        }
        saved
    }

    /// Whether changes stay in memory until the attempt ends.
    pub(super) fn waits_for_ending(&self) -> bool {
        self.pace == Pace::AtEnding
    }

    pub(super) fn add_pending(&mut self, change: Change) {
        if self.waits_for_ending() && change.is_replacement() {
            // No reader will ever see what it replaces.
            self.pending.clear();
        }
        self.pending.push(change);
    }

    /// Earlier changes stay pending. Their calls were cancelled, so the handle counts them as made.
    pub(super) fn forget_last_pending(&mut self) {
        self.pending.pop();
    }

    pub(super) fn prepare_pending(&self) -> Write {
        let json_len = self.pending.iter().map(Change::json_len).sum();
        self.prepare(json_len, |tail, lines| {
            for change in &self.pending {
                tail.add(&change.entry(), Some(change.at), lines);
            }
        })
    }

    pub(super) fn save(&mut self, write: Write) -> Result<(), Error> {
        self.append(write, self.pace == Pace::Synced)
    }

    /// Offers the write to the store's own queue, and says whether the store took it. Only a plain
    /// append is offered, with no repair, sync or compaction due. Pass what `done` is told to
    /// [`Self::finish_queued`].
    pub(super) fn try_queue(
        &mut self,
        write: &Write,
        done: Box<dyn FnOnce(io::Result<()>) + Send>,
    ) -> bool {
        let is_plain = !self.has_stray_bytes
            && !self.is_sync_in_doubt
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
        if let Err(cause) = outcome {
            self.has_stray_bytes = true;
            self.is_sync_in_doubt = self.tail.unsynced() > 0;
            return Err(self.claimed.note(cause));
        }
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
        let is_completed = ending == Ending::Completed;
        let write = self.prepare(0, |tail, lines| tail.end(ending, at, lines));
        self.append(write, true)?;
        if is_completed && let Some(note) = self.completion.to_note() {
            // The ending is safe by now, so this may not fail it.
            let _ = self.claimed.call(|claim| {
                claim.leave_note(&note);
                Ok(())
            });
        }
        Ok(())
    }

    /// Has `add` write lines against a copy of the tail, so that a failure leaves the real one as it was.
    fn prepare(&self, json_len: usize, add: impl FnOnce(&mut Tail, &mut Vec<u8>)) -> Write {
        let mut tail = self.tail.clone();
        let mut lines = Vec::with_capacity(json_len + LINE_ROOM);
        add(&mut tail, &mut lines);
        Write { lines, tail }
    }

    /// Appends a write that holds all that is pending, and compacts the record if that is due.
    fn append(&mut self, write: Write, must_sync: bool) -> Result<(), Error> {
        let is_due_a_sync = write.tail.is_due_a_sync();
        self.append_lines(write, must_sync || is_due_a_sync)?;
        self.pending.clear();

        // The write is safe by now, so neither of these may fail it.
        if self.is_due_a_compaction(&self.tail) && self.compact().is_err() {
            self.compact_from = self.tail.len() + self.tail.len() / 4;
        } else if is_due_a_sync {
            // Tells readers of the sync, so that they need not search so much for a hole.
            let _ = self.append_lines(self.prepare(0, Tail::mark), false);
        }
        Ok(())
    }

    /// Appends the lines, and cuts them off again if that or their sync fails.
    fn append_lines(&mut self, write: Write, sync: bool) -> Result<(), Error> {
        self.cut_stray_bytes()?;
        if sync && self.is_sync_in_doubt {
            self.sync()?;
        }
        let mut stored = self.claimed.call(|claim| claim.append(&write.lines));
        if sync && stored.is_ok() {
            stored = self.claimed.call(|claim| claim.sync());
            // These lines are cut off below, so only earlier ones are left in doubt.
            self.is_sync_in_doubt = stored.is_err() && self.tail.unsynced() > 0;
        }
        if stored.is_err() {
            self.has_stray_bytes = true;
            // If this fails too, the next append tries again before it writes.
            let _ = self.cut_stray_bytes();
            return stored;
        }
        self.tail = write.tail;
        if sync {
            self.tail.note_sync();
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<(), Error> {
        self.cut_stray_bytes()?;
        if self.is_sync_in_doubt {
            self.write_again()?;
        }
        let synced = self.claimed.call(|claim| claim.sync());
        self.is_sync_in_doubt = synced.is_err();
        synced?;
        self.tail.note_sync();
        Ok(())
    }

    /// Stores the record anew, so that the next sync really covers it. See `is_sync_in_doubt`.
    fn write_again(&mut self) -> Result<(), Error> {
        let bytes = self.read_back(|_, bytes| bytes.to_vec())?;
        match self.claimed.call(|claim| claim.replace(&bytes)) {
            // A server may limit the size of one write. Such a record must still open.
            Err(Error::Store { cause, .. }) if cause.kind() == ErrorKind::InvalidInput => Ok(()),
            replaced => replaced,
        }
    }

    fn cut_stray_bytes(&mut self) -> Result<(), Error> {
        if self.has_stray_bytes {
            self.claimed.call(|claim| claim.truncate(self.tail.len()))?;
            self.has_stray_bytes = false;
        }
        Ok(())
    }

    fn is_due_a_compaction(&self, tail: &Tail) -> bool {
        tail.is_due_a_compaction() && tail.len() >= self.compact_from
    }

    fn compact(&mut self) -> Result<(), Error> {
        let (bytes, tail) = self.read_back(|record, _| record.compacted(0))?;
        self.claimed.call(|claim| claim.replace(&bytes))?;
        self.tail = tail;
        self.compact_from = 0;
        self.is_sync_in_doubt = false;
        self.sync()
    }

    /// Reads the record for a rewrite. It fails if the store has lost some of what was written, since
    /// the rewrite would make that loss final.
    fn read_back<T>(&self, look: impl FnOnce(&Record<'_>, &[u8]) -> T) -> Result<T, Error> {
        let seen = self.claimed.read(|record, bytes| {
            let is_whole = record.sound_len() == self.tail.len();
            is_whole.then(|| look(record, bytes))
        })?;
        seen.flatten().ok_or_else(|| {
            let cause = "the store no longer holds all that was written to this record";
            self.claimed.error(io::Error::other(cause))
        })
    }
}
