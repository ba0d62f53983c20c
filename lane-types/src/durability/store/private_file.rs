//! Files and folders that only their owner can read: all that differs between platforms.

use std::fs::{self, DirBuilder, File, OpenOptions};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::{io, prelude::rust_2024::*};

/// An open file that can tell whether its path still leads to it.
pub(super) struct PrivateFile {
    pub(super) file: File,
    pub(super) path: PathBuf,
    identity: (u64, u64),
}

impl PrivateFile {
    /// Opens the file for writing, and creates it if need be.
    pub(super) fn create(path: PathBuf) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        options.mode(0o600);
        Self::with(options.create(true), path)
    }

    /// Opens an existing file for writing.
    pub(super) fn open(path: PathBuf) -> io::Result<Self> {
        Self::with(&mut OpenOptions::new(), path)
    }

    fn with(options: &mut OpenOptions, path: PathBuf) -> io::Result<Self> {
        let file = options.write(true).open(&path)?;
        let identity = identity(&file.metadata()?);
        Ok(Self {
            file,
            path,
            identity,
        })
    }

    /// A write to a deleted file succeeds and is lost, so each one is followed by this.
    pub(super) fn check_in_place(&self) -> io::Result<()> {
        if identity(&fs::metadata(&self.path)?) == self.identity {
            return Ok(());
        }
        Err(io::Error::other("the file was replaced while in use"))
    }
}

/// Creates the folder and any missing parents, durably.
pub(super) fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|it| !it.exists()).count();
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(folder)?;
    folder
        .ancestors()
        .skip(1)
        .take(missing)
        .try_for_each(sync_folder)
}

/// Makes the folder's list of files outlive a power cut, where the platform has a way to.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

#[cfg(unix)]
fn identity(metadata: &fs::Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

#[cfg(not(unix))]
fn identity(_: &fs::Metadata) -> (u64, u64) {
    (0, 0)
}
