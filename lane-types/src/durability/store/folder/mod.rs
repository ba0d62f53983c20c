//! A store of one JSON Lines file per key.
//!
//! A writer locks the record itself, so no other file's removal can let a second writer in. Readers
//! never touch that lock. They probe the one on `NAME.lock`, which each attempt makes anew.

mod claim;
mod locked;
mod note;
mod platform;
mod takeover;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{self, Path, PathBuf};

use super::{Claim, Part, Store};
use crate::durability::Error;
use {claim::FolderClaim, locked::Locked, note::Note};

/// Keeps each key's record in a JSON Lines file that only its owner can read.
///
/// Any number of processes may share the folder, on a file system with working file locks. A handle
/// holds two file descriptors.
#[derive(Debug, Clone)]
pub struct FolderStore {
    folder: PathBuf,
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

    fn lock_path(&self, name: &str) -> PathBuf {
        self.path(name, "lock")
    }

    /// Turns a missing file into `None`. A missing folder stays an error.
    fn if_present<T>(&self, result: io::Result<T>) -> io::Result<Option<T>> {
        match result {
            Err(error) if error.kind() == ErrorKind::NotFound && self.folder.is_dir() => Ok(None),
            result => result.map(Some),
        }
    }

    fn has_locked_lock_file(&self, name: &str) -> io::Result<bool> {
        let probe = self.if_present(Locked::shared(&self.lock_path(name)))?;
        Ok(matches!(probe, Some(None)))
    }
}

impl Store for FolderStore {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        Ok(FolderClaim::new(self, name)?.map(|claim| Box::new(claim) as _))
    }

    fn revoke(&self, name: &str) -> io::Result<()> {
        FolderClaim::revoke(self, name)
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.read_part(name, 0..u64::MAX)?.map(|part| part.bytes))
    }

    fn read_part(&self, name: &str, range: Range<u64>) -> io::Result<Option<Part>> {
        let Some(mut file) = self.if_present(File::open(self.record_path(name)))? else {
            return Ok(None);
        };
        // The end is found first. All before it is written by then, however far the writer goes meanwhile.
        let record_len = file.seek(SeekFrom::End(0))?;
        let start = range.start.min(record_len);
        let wanted = range.end.min(record_len).saturating_sub(start);
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(wanted.try_into().unwrap_or(usize::MAX))?;
        file.seek(SeekFrom::Start(start))?;
        file.take(wanted).read_to_end(&mut bytes)?;
        Ok(Some(Part { bytes, record_len }))
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let file_name = entry?.file_name();
            let name = file_name
                .to_str()
                .and_then(|name| name.strip_suffix(".jsonl"));
            // Hidden files are other programs', such as the `._` files of a copy made on macOS.
            names.extend(name.filter(|name| !name.starts_with('.')).map(String::from));
        }
        Ok(names)
    }

    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        let is_noted = || -> io::Result<bool> {
            let note = Note::read(&self.lock_path(name))?;
            Ok(note.is_some_and(|note| note.attempt() == Some(attempt) && !note.is_orphaned()))
        };
        // Asked again, since the lock that was probed may be the next attempt's.
        Ok(is_noted()? && self.has_locked_lock_file(name)? && is_noted()?)
    }

    fn locate(&self, name: Option<&str>) -> String {
        let path = name.map_or_else(|| self.folder.clone(), |name| self.record_path(name));
        path.display().to_string()
    }
}

/// Creates the folder and any missing parents, durably.
fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = folder
        .ancestors()
        .take_while(|ancestor| !ancestor.exists())
        .count();
    platform::folder_builder().recursive(true).create(folder)?;
    let mut parents = folder.ancestors().skip(1).take(missing);
    parents.try_for_each(sync_folder)
}

/// Makes the folder's list of files outlive a power cut.
fn sync_folder(folder: &Path) -> io::Result<()> {
    platform::open_folder(folder)?.sync_all()
}
