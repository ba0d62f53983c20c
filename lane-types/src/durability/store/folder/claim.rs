//! The writer of one file in a folder.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fs, thread, time::Duration};

use super::locked::{Locked, if_found};
use super::{FolderStore, note::Note, record_file::RecordFile, sync_folder};
use crate::durability::{Claim, ClaimLost, Store, waiting::Pauses};

/// How long to wait for the lock file, which a claim that is about to be refused may hold.
const LOCK_FILE_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct FolderClaim {
    store: FolderStore,
    name: String,
    /// It stands in for the record until there is one. Otherwise it is made only for an attempt, so
    /// that deleting a key needs no space.
    lock_file: Option<Locked>,
    record: Option<RecordFile>,
    /// At first it is not known to be: the last writer may have died just after a rename.
    is_folder_synced: bool,
}

impl FolderClaim {
    pub(super) fn new(store: &FolderStore, name: &str) -> io::Result<Option<Self>> {
        let mut claim = Self {
            store: store.clone(),
            name: name.into(),
            lock_file: None,
            record: None,
            is_folder_synced: false,
        };
        if !claim.lock()? {
            claim.release();
            if !claim.take_from_orphan()? {
                return Ok(None);
            }
        }
        Ok(Some(claim))
    }

    fn lock(&mut self) -> io::Result<bool> {
        let record_path = self.store.record_path(&self.name);
        let lock_path = self.store.lock_path(&self.name);
        loop {
            match self.store.if_present(Locked::open(&record_path))? {
                Some(None) => return Ok(false),
                Some(Some(record)) => {
                    // Readers may be probing a dead writer's lock file, so it is not used again.
                    let is_alone = remove_stale(&lock_path)? && remove_stale(&self.draft_path())?;
                    if !is_alone || !record.is_in_place()? {
                        return Ok(false);
                    }
                    self.record = Some(RecordFile::new(record)?);
                    return Ok(true);
                }
                None => {
                    self.lock_file = Locked::create(&lock_path)?;
                    if self.lock_file.is_none() {
                        return Ok(false);
                    } else if !record_path.try_exists()? {
                        return remove_stale(&self.draft_path());
                    }
                    self.release();
                }
            }
        }
    }

    /// A child that was forked without `exec` holds its dead parent's locks, and cannot write. They
    /// are left to it, on files that no longer have a name.
    fn take_from_orphan(&mut self) -> io::Result<bool> {
        if !self.is_orphaned()? {
            return Ok(false);
        }
        // It keeps every other claim out, even if the child exits meanwhile.
        let Some(draft) = Locked::create(&self.draft_path())? else {
            return Ok(false);
        };
        if self.is_orphaned()? {
            self.store.revoke(&self.name)?;
            if let Some(record) = self.store.read(&self.name)? {
                return self.publish(draft, &record).map(|()| true);
            }
        }
        draft.remove()?;
        self.lock()
    }

    fn is_orphaned(&self) -> io::Result<bool> {
        let note = Note::read(&self.store.lock_path(&self.name))?;
        Ok(note.is_some_and(|it| it.is_orphaned())
            && self.store.has_locked_lock_file(&self.name)?)
    }

    fn draft_path(&self) -> PathBuf {
        self.store.path(&self.name, "draft")
    }

    /// Makes the draft the record. It is locked already, so the key is never free in between.
    fn publish(&mut self, draft: Locked, bytes: &[u8]) -> io::Result<()> {
        let (mut draft, path) = (RecordFile::new(draft)?, self.store.record_path(&self.name));
        let mut publish = || {
            draft.fill(bytes)?;
            // For a new key, losing the lock file is all it takes for another writer to come in.
            self.check().and_then(|()| draft.locked.check())?;
            fs::rename(&draft.locked.path, &path)
        };
        if let Err(error) = publish() {
            let _ = draft.locked.remove();
            return Err(error);
        }
        draft.locked.path = path;
        (self.record, self.is_folder_synced) = (Some(draft), false);
        Ok(())
    }

    /// Without its lock file the attempt reads as killed, so it must not go on.
    fn check_lock_file(&self) -> io::Result<()> {
        self.lock_file.as_ref().map_or(Ok(()), Locked::check)
    }

    fn check(&self) -> io::Result<()> {
        self.check_lock_file()?;
        self.record.as_ref().map_or(Ok(()), |it| it.locked.check())
    }

    /// A write to a deleted file succeeds and is lost, so each one is followed by a check.
    fn with_record(
        &mut self,
        act: impl FnOnce(&mut RecordFile) -> io::Result<()>,
    ) -> io::Result<()> {
        self.check_lock_file()?;
        let record = self.record.as_mut().ok_or(ErrorKind::NotFound)?;
        act(record)?;
        record.locked.check()
    }

    /// The lock file goes first, so that whoever locks the record finds it gone.
    fn release(&mut self) {
        if let Some(lock_file) = self.lock_file.take() {
            let _ = lock_file.remove();
        }
        self.record = None;
    }
}

impl Claim for FolderClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        // A killed writer of version 1 left this behind.
        let old_marker = format!("{}.running", attempt.saturating_sub(1));
        let _ = fs::remove_file(self.store.path(&self.name, &old_marker));

        self.check()?;
        let mut pauses = Pauses::within(LOCK_FILE_PATIENCE);
        loop {
            if let Some(lock_file) = &mut self.lock_file {
                lock_file.file.set_len(0)?;
                return lock_file.file.write_all(Note::text(attempt).as_bytes());
            }
            self.lock_file = Locked::create(&self.store.lock_path(&self.name))?;
            if self.lock_file.is_none() {
                thread::sleep(pauses.next().ok_or(ClaimLost)?);
            }
        }
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.check()?;
        let draft = Locked::create(&self.draft_path())?;
        self.publish(draft.ok_or(ErrorKind::ResourceBusy)?, bytes)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.with_record(|record| record.append(bytes))
    }

    fn sync(&mut self) -> io::Result<()> {
        let record = self.record.as_mut().ok_or(ErrorKind::NotFound)?;
        record.sync()?;
        if !self.is_folder_synced {
            record.locked.check()?;
            sync_folder(&self.store.folder)?;
            self.is_folder_synced = true;
        }
        Ok(())
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.with_record(|record| record.truncate(len))
    }

    /// The record goes last, so that a kill leaves the key whole or leaves nothing.
    fn delete(&mut self) -> io::Result<bool> {
        self.check()?;
        let Some(record) = self.record.take() else {
            return Ok(false);
        };
        self.release();
        record.locked.remove()?;
        drop(record);
        sync_folder(&self.store.folder).map(|()| true)
    }
}

impl Drop for FolderClaim {
    fn drop(&mut self) {
        self.release();
    }
}

/// Removes a file that a killed writer left. Gives `false` if it has a writer.
fn remove_stale(path: &Path) -> io::Result<bool> {
    match if_found(Locked::shared(path))? {
        Some(Some(stale)) => if_found(fs::remove_file(&stale.path)).map(|_| true),
        found => Ok(found.is_none()),
    }
}
