//! The writer of one file in a folder.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::{fs, thread, time::Duration};

use super::locked::{Locked, if_found};
use super::{FolderStore, note::Note, sync_folder};
use crate::durability::{Claim, ClaimLost, store::Pauses};

/// How long to wait for the lock file, which a claim that is about to be refused may hold.
const LOCK_FILE_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct FolderClaim {
    pub(super) store: FolderStore,
    pub(super) name: String,
    /// It stands in for the record until there is one. Otherwise it is made only for an attempt, so
    /// that deleting a key needs no space.
    pub(super) lock_file: Option<Locked>,
    /// Its cursor stays at its end.
    record: Option<Locked>,
    /// A program that is copying the file may have read bytes that are now cut off. It would join them
    /// to whatever was written in their place, so the record moves to a new file first.
    was_cut: bool,
    /// At first it is not known to be: the last writer may have died just after a rename.
    is_folder_synced: bool,
}

impl FolderClaim {
    pub(super) fn new(store: &FolderStore, name: &str) -> io::Result<Option<Self>> {
        let mut claim = Self::unlocked(store, name);
        if !claim.lock()? {
            claim.release();
            if !claim.take_from_orphan()? {
                return Ok(None);
            }
        }
        Ok(Some(claim))
    }

    pub(super) fn unlocked(store: &FolderStore, name: &str) -> Self {
        Self {
            store: store.clone(),
            name: name.into(),
            lock_file: None,
            record: None,
            was_cut: false,
            is_folder_synced: false,
        }
    }

    pub(super) fn lock(&mut self) -> io::Result<bool> {
        let record_path = self.store.record_path(&self.name);
        let lock_path = self.store.lock_path(&self.name);
        loop {
            match self.store.if_present(Locked::open(&record_path))? {
                Some(None) => return Ok(false),
                Some(Some(mut record)) => {
                    // Readers may be probing a dead writer's lock file, so it is not used again.
                    let is_alone = remove_stale(&lock_path)? && remove_stale(&self.draft_path())?;
                    if !is_alone || !record.is_in_place()? {
                        return Ok(false);
                    }
                    record.file.seek(SeekFrom::End(0))?;
                    self.record = Some(record);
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

    pub(super) fn draft_path(&self) -> PathBuf {
        self.store.path(&self.name, "draft")
    }

    fn replace_with(&mut self, contents: impl Read) -> io::Result<()> {
        self.check()?;
        let draft = Locked::create(&self.draft_path())?;
        self.publish(draft.ok_or(ErrorKind::ResourceBusy)?, contents)
    }

    /// Makes the draft the record. It is locked already, so the key is never free in between.
    pub(super) fn publish(&mut self, mut draft: Locked, mut contents: impl Read) -> io::Result<()> {
        let path = self.store.record_path(&self.name);
        let mut publish = || {
            draft.file.set_len(0)?;
            io::copy(&mut contents, &mut draft.file)?;
            draft.file.sync_all()?;
            // For a new key, losing the lock file is all it takes for another writer to come in.
            self.check().and_then(|()| draft.check())?;
            fs::rename(&draft.path, &path)
        };
        if let Err(error) = publish() {
            let _ = draft.remove();
            return Err(error);
        }
        draft.path = path;
        self.record = Some(draft);
        self.was_cut = false;
        self.is_folder_synced = false;
        Ok(())
    }

    /// With no room for a second copy, the commit matters more than a backup that may be under way.
    fn move_to_a_new_file(&mut self) -> io::Result<()> {
        self.check()?;
        let old = fs::File::open(self.store.record_path(&self.name))?;
        match self.replace_with(old) {
            Err(error) if is_for_lack_of_room(&error) => {
                self.was_cut = false;
                Ok(())
            }
            moved => moved,
        }
    }

    /// Without its lock file the attempt reads as killed, so it must not go on.
    fn check_lock_file(&self) -> io::Result<()> {
        self.lock_file.as_ref().map_or(Ok(()), Locked::check)
    }

    fn check(&self) -> io::Result<()> {
        self.check_lock_file()?;
        self.record.as_ref().map_or(Ok(()), Locked::check)
    }

    fn record_file(&self) -> io::Result<&fs::File> {
        Ok(&self.record.as_ref().ok_or(ErrorKind::NotFound)?.file)
    }

    /// The lock file goes first, so that whoever locks the record finds it gone.
    pub(super) fn release(&mut self) {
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
                lock_file.file.write_all(Note::text(attempt).as_bytes())?;
                // The key may have been revoked while this waited.
                return self.check();
            }
            self.lock_file = Locked::create(&self.store.lock_path(&self.name))?;
            if self.lock_file.is_none() {
                thread::sleep(pauses.next().ok_or(ClaimLost)?);
            }
        }
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.replace_with(bytes)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.was_cut {
            self.move_to_a_new_file()?;
        }
        self.check_lock_file()?;
        let mut file = self.record_file()?;
        file.write_all(bytes)?;
        // A write to a file that was deleted, or copied by a revocation, succeeds and is lost.
        let held = self.check();
        if held.as_ref().is_err_and(ClaimLost::is) {
            // If only the lock file was removed, the record is still the key's.
            let end = file.stream_position()?;
            let _ = file.set_len(end.saturating_sub(bytes.len() as u64));
        }
        held
    }

    fn sync(&mut self) -> io::Result<()> {
        self.record_file()?.sync_data()?;
        if !self.is_folder_synced {
            self.record.as_ref().map_or(Ok(()), Locked::check)?;
            sync_folder(&self.store.folder)?;
            self.is_folder_synced = true;
        }
        Ok(())
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.check()?;
        let mut file = self.record_file()?;
        let is_shorter = len < file.metadata()?.len();
        file.set_len(len)?;
        file.seek(SeekFrom::Start(len))?;
        self.was_cut |= is_shorter;
        self.check()
    }

    /// The record goes last, so that a kill leaves the key whole or leaves nothing.
    fn delete(&mut self) -> io::Result<bool> {
        self.check()?;
        let Some(record) = self.record.take() else {
            return Ok(false);
        };
        self.release();
        record.remove()?;
        drop(record);
        sync_folder(&self.store.folder).map(|()| true)
    }
}

impl Drop for FolderClaim {
    fn drop(&mut self) {
        self.release();
    }
}

fn is_for_lack_of_room(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded
    )
}

/// Removes a file that a killed writer left. Gives `false` if it has a writer.
fn remove_stale(path: &Path) -> io::Result<bool> {
    match if_found(Locked::shared(path))? {
        Some(Some(stale)) => if_found(fs::remove_file(&stale.path)).map(|_| true),
        found => Ok(found.is_none()),
    }
}
