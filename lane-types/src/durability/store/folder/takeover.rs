//! Takes a key from a process that holds its locks and will not give them up.
//!
//! A lock cannot be taken from its holder. So the record is copied to a new file, and the holder is left
//! with its locks on files that no longer have a name.

use std::{fs, io, path::Path};

use super::claim::FolderClaim;
use super::locked::{Locked, if_found};
use super::{FolderStore, note::Note};
use crate::durability::ClaimLost;

impl FolderClaim {
    /// A child that was forked without `exec` holds its dead parent's locks, and cannot write.
    pub(super) fn take_from_orphan(&mut self) -> io::Result<bool> {
        if !self.is_orphaned()? {
            return Ok(false);
        }
        // It keeps every other claim out, even if the child exits meanwhile.
        let Some(draft) = Locked::create(&self.draft_path())? else {
            return Ok(false);
        };
        if !self.is_orphaned()? {
            draft.remove()?;
        } else if self.take_over(draft)? {
            return Ok(true);
        }
        self.release();
        self.lock()
    }

    /// Frees the key, whoever holds it.
    pub(super) fn revoke(store: &FolderStore, name: &str) -> io::Result<()> {
        let mut claim = Self::unlocked(store, name);
        if claim.lock()? {
            return Ok(());
        }
        claim.release();
        // The holder may hang in the middle of a compaction.
        let draft = evict(&claim.draft_path())?;
        match claim.take_over(draft) {
            // Another revocation has come in, and finishes the work.
            Err(error) if ClaimLost::is(&error) => Ok(()),
            taken => taken.map(drop),
        }
    }

    /// Says whether there was a record to take.
    ///
    /// A writer checks its lock file after each write. So once that is this claim's, every write that
    /// was acknowledged is in what is copied, and a holder that has yet to begin must wait for it.
    fn take_over(&mut self, draft: Locked) -> io::Result<bool> {
        let mut record = || {
            self.lock_file = Some(evict(&self.store.lock_path(&self.name))?);
            if_found(fs::File::open(self.store.record_path(&self.name)))
        };
        match record() {
            Ok(Some(record)) => self.publish(draft, record).map(|()| true),
            none => draft.remove().and(none).map(|_| false),
        }
    }

    fn is_orphaned(&self) -> io::Result<bool> {
        let note = Note::read(&self.store.lock_path(&self.name))?;
        Ok(note.is_some_and(|note| note.is_orphaned())
            && self.store.has_locked_lock_file(&self.name)?)
    }
}

/// Locks a new file at `path`, in place of any that is there.
fn evict(path: &Path) -> io::Result<Locked> {
    loop {
        if_found(fs::remove_file(path))?;
        if let Some(locked) = Locked::create(path)? {
            return Ok(locked);
        }
    }
}
