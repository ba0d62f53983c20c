//! A file that this process has locked, and that can tell whether its path still leads to it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process;

use super::platform::{self, Identity};
use crate::durability::ClaimLost;

pub(super) struct Locked {
    pub(super) file: File,
    pub(super) path: PathBuf,
    identity: Identity,
    process: u32,
}

impl Locked {
    /// Becomes the only writer of an existing file, or gives `None` if it has one.
    pub(super) fn open(path: &Path) -> io::Result<Option<Self>> {
        Self::with(path, |path| platform::open_alone(path, &mut writing()))
    }

    /// The same, but creates the file if need be.
    pub(super) fn create(path: &Path) -> io::Result<Option<Self>> {
        Self::with(path, |path| {
            platform::open_alone(path, writing().create(true))
        })
    }

    /// Keeps writers from an existing file, or gives `None` if it has one.
    pub(super) fn shared(path: &Path) -> io::Result<Option<Self>> {
        Self::with(path, platform::open_unwritten)
    }

    /// The last holder may have removed or replaced the file between its opening and its locking.
    fn with(path: &Path, lock: fn(&Path) -> io::Result<Option<File>>) -> io::Result<Option<Self>> {
        while let Some(file) = lock(path)? {
            let locked = Self {
                identity: Identity::of(&file)?,
                file,
                path: path.into(),
                process: process::id(),
            };
            if locked.is_in_place()? {
                return Ok(Some(locked));
            }
        }
        Ok(None)
    }

    /// Fails if the file was removed or replaced, or if this is a fork of the process that locked it.
    pub(super) fn check(&self) -> io::Result<()> {
        if self.process == process::id() && self.is_in_place()? {
            return Ok(());
        }
        Err(ClaimLost.into())
    }

    pub(super) fn remove(&self) -> io::Result<()> {
        self.check()?;
        fs::remove_file(&self.path)
    }

    pub(super) fn is_in_place(&self) -> io::Result<bool> {
        let found = if_found(Identity::at(&self.path))?;
        Ok(found.is_some_and(|identity| identity == self.identity))
    }
}

/// Closing a file is not enough to unlock it: a process that another thread is spawning holds a
/// copy of every descriptor until it starts its program.
impl Drop for Locked {
    fn drop(&mut self) {
        if self.process == process::id() {
            let _ = self.file.unlock();
        }
    }
}

fn writing() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    options
}

/// Turns a missing file into `None`.
pub(super) fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
