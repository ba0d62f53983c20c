//! Writes a record anew, with only what can still be read from it.

use serde_json::value::RawValue;

use super::{Begin, Entry, Header, Outcome, Record, Tail};

/// Enough that a line's own bytes are few beside the smallest steps.
const STEPS_PER_LINE: usize = 1024;

impl<'a> Record<'a> {
    /// The record in the current version, without the attempts up to `remove_through`.
    pub(crate) fn compacted(&self, remove_through: u64) -> (Vec<u8>, Tail) {
        let attempts = &self.attempts;
        let first = attempts.partition_point(|stored| stored.progress.attempt <= remove_through);
        let header = self.header_without(first);
        let mut out = Vec::new();
        let mut tail = Tail::create(header, &mut out);
        for index in first..attempts.len() {
            self.write_attempt(index, index > first, &mut tail, &mut out);
        }
        // It tells a reader that all the rest was synced.
        tail.mark(&mut out);
        tail.note_sync();
        tail.note_compaction();
        (out, tail)
    }

    /// The header once the first `count` attempts are gone.
    fn header_without(&self, count: usize) -> Header {
        let (removed, kept) = self.attempts.split_at(count);
        let removed = Outcome::new(&self.header, removed.iter().map(|stored| &stored.progress));
        let owner = match kept.first() {
            Some(first) => first.progress.owner.clone(),
            None => self.owner(),
        };
        Header {
            removed: removed.attempt,
            removed_incomplete: removed.incomplete,
            removed_ending: removed.ending.filter(|_| kept.is_empty()),
            ..Header::new(&self.header.key, owner, self.header.authority)
        }
    }

    /// `may_share` says that the attempt before is written too, so this one can keep its steps.
    fn write_attempt(&self, index: usize, may_share: bool, tail: &mut Tail, out: &mut Vec<u8>) {
        let progress = &self.attempts[index].progress;
        let (kept, own) = self.unshared_steps(index, may_share);
        let begin = Begin {
            attempt: progress.attempt,
            steps: kept.unwrap_or(0),
            transcript: kept.is_none().then(Vec::new),
            owner: None,
            torn: None,
        };
        tail.begin(begin, &progress.owner, progress.times.began_at, out);

        // Even with no step, one line carries the count of steps and the time.
        let mut rest = own;
        loop {
            let (line, later) = rest.split_at(rest.len().min(STEPS_PER_LINE));
            let extend = Entry::Extend {
                steps: progress.steps.saturating_sub(later.len() as u64),
                data: line.iter().map(|&(_, step)| step).collect(),
            };
            tail.add(&extend, progress.times.committed_at, out);
            rest = later;
            if rest.is_empty() {
                break;
            }
        }
        if let Some(ending) = &progress.ending {
            tail.add(&Entry::End(ending.clone()), progress.times.ended_at, out);
        }
        if let Some(torn) = progress.torn {
            tail.note_torn(torn);
        }
    }

    /// Splits an attempt's transcript into what it shares with the attempt before, and the rest.
    ///
    /// The shared part is given as that attempt's count of steps, or as `None` if nothing is shared.
    pub(super) fn unshared_steps(
        &self,
        index: usize,
        may_share: bool,
    ) -> (Option<u64>, &[(usize, &'a RawValue)]) {
        let transcript = &self.attempts[index].transcript;
        if may_share {
            let before = &self.attempts[index - 1];
            if before.transcript.start == transcript.start {
                let own = &self.steps[before.transcript.end..transcript.end];
                return (Some(before.progress.steps), own);
            }
        }
        (None, &self.steps[transcript.clone()])
    }
}
