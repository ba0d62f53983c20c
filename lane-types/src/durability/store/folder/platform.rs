//! All that differs between platforms: private files, locks, opening a folder and finding a process.

#[cfg(not(windows))]
pub(super) use unix::*;
#[cfg(windows)]
pub(super) use windows::*;

/// Whether no process has this id. The kernel is asked, since `hidepid` keeps live ones out of `/proc`.
#[cfg(target_os = "linux")]
pub(super) fn is_process_gone(id: i32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let pid = (id > 0).then(|| Pid::from_raw(id)).flatten();
    pid.is_some_and(|pid| test_kill_process(pid) == Err(rustix::io::Errno::SRCH))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn is_process_gone(_id: i32) -> bool {
    false
}

#[cfg(not(windows))]
mod unix {
    use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
    #[cfg(unix)]
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
    use std::{io, path::Path};

    /// Tells one file from another.
    #[derive(PartialEq)]
    pub(crate) struct Identity(u64, u64);

    impl Identity {
        pub(crate) fn of(file: &File) -> io::Result<Self> {
            file.metadata().map(Self::from)
        }

        pub(crate) fn at(path: &Path) -> io::Result<Self> {
            // Once a file's times are read, Linux gives its next write a new one, for a sync to store.
            #[cfg(target_os = "linux")]
            {
                use rustix::fs::{AtFlags, CWD, StatxFlags, makedev, statx};
                if let Ok(found) = statx(CWD, path, AtFlags::empty(), StatxFlags::INO) {
                    return Ok(Self(
                        makedev(found.stx_dev_major, found.stx_dev_minor),
                        found.stx_ino,
                    ));
                }
            }
            fs::metadata(path).map(Self::from)
        }
    }

    impl From<fs::Metadata> for Identity {
        #[cfg(unix)]
        fn from(metadata: fs::Metadata) -> Self {
            Self(metadata.dev(), metadata.ino())
        }

        #[cfg(not(unix))]
        fn from(_: fs::Metadata) -> Self {
            Self(0, 0)
        }
    }

    /// Opens a file as its only writer, or gives `None` if it has one.
    pub(crate) fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
        #[cfg(unix)]
        options.mode(0o600);
        let file = options.open(path)?;
        Ok(acquired(file.try_lock())?.then_some(file))
    }

    /// Opens a file and keeps writers from it, or gives `None` if it has one.
    pub(crate) fn open_unwritten(path: &Path) -> io::Result<Option<File>> {
        let file = File::open(path)?;
        Ok(acquired(file.try_lock_shared())?.then_some(file))
    }

    fn acquired(attempt: Result<(), TryLockError>) -> io::Result<bool> {
        match attempt {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub(crate) fn folder_builder() -> DirBuilder {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        builder.mode(0o700);
        builder
    }

    pub(crate) fn open_folder(folder: &Path) -> io::Result<File> {
        File::open(folder)
    }
}

/// A lock on Windows keeps readers out too, so there a writer refuses to share writing instead.
#[cfg(windows)]
mod windows {
    use std::fs::{DirBuilder, File, OpenOptions};
    use std::os::windows::fs::OpenOptionsExt;
    use std::{io, path::Path};

    use winapi_util::{AsHandleRef, file};

    const FILE_SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    /// Tells one file from another.
    #[derive(PartialEq)]
    pub(crate) struct Identity(u64, u64);

    impl Identity {
        pub(crate) fn of(file: &File) -> io::Result<Self> {
            let about = file::information(file.as_handle_ref())?;
            Ok(Self(about.volume_serial_number(), about.file_index()))
        }

        pub(crate) fn at(path: &Path) -> io::Result<Self> {
            Self::of(&File::open(path)?)
        }
    }

    pub(crate) fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
        match options.share_mode(FILE_SHARE_READ_AND_DELETE).open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }

    pub(crate) fn open_unwritten(path: &Path) -> io::Result<Option<File>> {
        open_alone(path, OpenOptions::new().read(true))
    }

    pub(crate) fn folder_builder() -> DirBuilder {
        DirBuilder::new()
    }

    pub(crate) fn open_folder(folder: &Path) -> io::Result<File> {
        let mut options = OpenOptions::new();
        options.write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
        options.open(folder)
    }
}
