//! A store of one JSON Lines file per key.
//!
//! Writers lock `NAME.lock`, which readers never touch. Readers probe `NAME.ATTEMPT.running`, which
//! its writer locked before the attempt appeared in the record. So they never contend.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};
use std::{format, prelude::rust_2024::*};

use super::private_file::{PrivateFile, create_folder, sync_folder};
use super::{Claim, Store};
use crate::durability::Error;

/// Keeps each key's record in an append-only JSON Lines file that only its owner can read.
///
/// Any number of processes may share the folder, on a file system with working file locks.
#[derive(Debug, Clone)]
pub struct FolderStore {
    folder: PathBuf,
}

struct FolderClaim {
    store: FolderStore,
    name: String,
    record: Option<PrivateFile>,
    running: Option<PrivateFile>,
    lock: PrivateFile,
}

impl FolderStore {
    /// The store in `folder`, which is created if it is missing.
    pub fn create(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::checked(folder.as_ref(), create_folder)
    }

    /// The store in `folder`, which must exist: a mistyped path is not an empty store.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::checked(folder.as_ref(), |folder| fs::read_dir(folder).map(drop))
    }

    fn checked(given: &Path, check: fn(&Path) -> io::Result<()>) -> Result<Self, Error> {
        // Absolute, so that a later change of directory does not move the store.
        let folder = path::absolute(given).and_then(|folder| check(&folder).map(|()| folder));
        let folder = folder.map_err(|cause| Error::store(given.display(), cause))?;
        Ok(Self { folder })
    }

    fn path(&self, name: &str, extension: &str) -> PathBuf {
        self.folder.join(format!("{name}.{extension}"))
    }

    fn record_path(&self, name: &str) -> PathBuf {
        self.path(name, "jsonl")
    }

    fn running_path(&self, name: &str, attempt: u64) -> PathBuf {
        self.path(name, &format!("{attempt}.running"))
    }

    /// Turns a missing file into `None`. A missing folder stays an error.
    fn if_present<T>(&self, result: io::Result<T>) -> io::Result<Option<T>> {
        match result {
            Err(error) if error.kind() == ErrorKind::NotFound && self.folder.is_dir() => Ok(None),
            result => result.map(Some),
        }
    }
}

impl Store for FolderStore {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        let lock = PrivateFile::create(self.path(name, "lock"))?;
        if !acquired(lock.file.try_lock())? {
            return Ok(None);
        }
        Ok(Some(Box::new(FolderClaim {
            store: self.clone(),
            name: name.into(),
            record: None,
            running: None,
            lock,
        })))
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.if_present(fs::read(self.record_path(name)))
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let file_name = entry?.file_name();
            let name = file_name.to_str().and_then(|it| it.strip_suffix(".jsonl"));
            // Hidden files are other programs', such as the `._` files of a copy made on macOS.
            names.extend(name.filter(|it| !it.starts_with('.')).map(String::from));
        }
        Ok(names)
    }

    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        let Some(probe) = self.if_present(File::open(self.running_path(name, attempt)))? else {
            return Ok(false);
        };
        if acquired(probe.try_lock_shared())? {
            probe.unlock()?;
            return Ok(false);
        }
        Ok(true)
    }

    fn locate(&self, name: Option<&str>) -> String {
        let path = name.map_or_else(|| self.folder.clone(), |name| self.record_path(name));
        path.display().to_string()
    }
}

fn acquired(attempt: Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

impl FolderClaim {
    /// Acts on the record's file, whose cursor stays at its end.
    fn with_record(&mut self, act: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let record = match &mut self.record {
            Some(record) => record,
            unopened => {
                let mut record = PrivateFile::open(self.store.record_path(&self.name))?;
                record.file.seek(SeekFrom::End(0))?;
                unopened.insert(record)
            }
        };
        act(&mut record.file)?;
        record.check_in_place()
    }
}

impl Claim for FolderClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        // A killed writer leaves its marker behind, unlocked and harmless.
        let _ = fs::remove_file(
            self.store
                .running_path(&self.name, attempt.saturating_sub(1)),
        );
        // If the folder was made anew, the key may have another writer by now.
        self.lock.check_in_place()?;
        let marker = PrivateFile::create(self.store.running_path(&self.name, attempt))?;
        self.running.insert(marker).file.lock()
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.record = None;
        let mut draft = PrivateFile::create(self.store.path(&self.name, "draft"))?;
        let mut publish = || {
            draft.file.set_len(0)?;
            draft.file.write_all(bytes)?;
            draft.file.sync_all()?;
            fs::rename(&draft.path, self.store.record_path(&self.name))
        };
        if let Err(error) = publish() {
            let _ = fs::remove_file(&draft.path);
            return Err(error);
        }
        sync_folder(&self.store.folder)?;
        // Opened now, so that a file put in its place later is not taken for it.
        self.with_record(|_| Ok(()))
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.with_record(|file| file.write_all(bytes))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.with_record(|file| file.sync_data())
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.with_record(|file| {
            file.set_len(len)?;
            file.seek(SeekFrom::End(0)).map(drop)
        })
    }
}

/// Closing a file is not enough to unlock it: a process that another thread is spawning holds a
/// copy of every descriptor until it starts its program.
impl Drop for FolderClaim {
    fn drop(&mut self) {
        if let Some(marker) = &self.running {
            let _ = marker.file.unlock();
            let _ = marker
                .check_in_place()
                .and_then(|()| fs::remove_file(&marker.path));
        }
        // The lock file stays: were it removed, two writers could each lock a file of that name.
        let _ = self.lock.file.unlock();
    }
}
