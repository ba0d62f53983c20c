//! The files through which we choose a cell, and the tests' processes say which cells they hold.
//!
//! The other side is `private/emptying_from_outside.rs` in the library. `chosen` has the key of the cell
//! to empty. A process appends the keys that it holds to `held/RUN`, or to `held/unknown` if a test
//! started it without the variable that names the run.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::{cannot, cells::Cell, process, progress};
use crate::outcome::Failure;

/// Set for the build, which puts its value into the library.
pub(super) const FOLDER_VARIABLE: &str = "LANE_TYPES_WITNESS_FOLDER";
const RUN_VARIABLE: &str = "LANE_TYPES_WITNESS_RUN";

/// How much of the end of a run's output is read. One that hangs may print without end.
const OUTPUT_LIMIT: u64 = 16 << 20;

pub(super) struct Channel {
    folder: PathBuf,
    runs: AtomicUsize,
    /// One choice holds for every process of the build, so only one command may use that at a time.
    _lock: File,
}

/// What came of running a test program once.
pub(super) struct Run {
    pub(super) has_passed: bool,
    pub(super) took: Duration,
    pub(super) output: String,
    /// The keys of the cells that it held, or would have held. While runs overlap, some may be another's.
    pub(super) held: HashSet<String>,
}

impl Channel {
    pub(super) fn open(own_folder: &Path) -> Result<Self, Failure> {
        let folder = own_folder.join("channel");
        fs::create_dir_all(&folder).map_err(cannot("create", &folder))?;
        let channel = Self {
            _lock: lock(&folder.join("lock"))?,
            runs: AtomicUsize::new(0),
            folder,
        };
        let held = channel.folder.join("held");
        unless_missing(fs::remove_dir_all(&held)).map_err(cannot("remove", &held))?;
        fs::create_dir(&held).map_err(cannot("create", &held))?;
        channel.choose(None)?;
        Ok(channel)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Each process that starts from now on has this cell emptied.
    pub(super) fn choose(&self, cell: Option<&Cell>) -> Result<(), Failure> {
        let path = self.folder.join("chosen");
        let written = match cell {
            Some(cell) => fs::write(&path, &cell.key),
            None => unless_missing(fs::remove_file(&path)),
        };
        written.map_err(cannot("write", &path))
    }

    pub(super) fn run(
        &self,
        mut command: Command,
        has_hung: impl FnMut(Duration) -> bool,
    ) -> Result<Run, Failure> {
        let name = self.runs.fetch_add(1, Relaxed).to_string();
        let held_path = self.folder.join("held").join(&name);
        let unknown_path = held_path.with_file_name("unknown");
        let unknown_before = fs::metadata(&unknown_path).map_or(0, |file| file.len());

        // A pipe would stay open for as long as any program that the test left running.
        let output_path = held_path.with_extension("output");
        let stdout = File::create(&output_path).map_err(cannot("create", &output_path))?;
        let stderr = stdout.try_clone().map_err(cannot("open", &output_path))?;
        command.stdin(Stdio::null()).stdout(stdout).stderr(stderr);
        command.env(RUN_VARIABLE, name);

        let began = Instant::now();
        let has_passed = process::finish(process::start(&mut command)?, has_hung)?;
        let took = began.elapsed();

        let output_size = fs::metadata(&output_path).map_or(0, |file| file.len());
        let output = read_from(&output_path, output_size.saturating_sub(OUTPUT_LIMIT))?;
        let held = read_from(&held_path, 0)? + &read_from(&unknown_path, unknown_before)?;
        for path in [output_path, held_path] {
            // The next `open` removes whatever is left.
            let _ = fs::remove_file(path);
        }
        Ok(Run {
            has_passed,
            took,
            output,
            held: held.lines().map(str::to_owned).collect(),
        })
    }
}

impl Drop for Channel {
    /// A program of this build that someone runs afterwards should have all its cells.
    fn drop(&mut self) {
        let _ = self.choose(None);
    }
}

fn lock(path: &Path) -> Result<File, Failure> {
    let file = File::create(path).map_err(cannot("create", path))?;
    let mut has_said_so = false;
    // A blocking `lock` would not see Ctrl-C.
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(cannot("lock", path)(error)),
            Err(TryLockError::WouldBlock) if !has_said_so => {
                progress("Waiting for another `cargo lanes witnesses` to end");
                has_said_so = true;
            }
            Err(TryLockError::WouldBlock) => thread::sleep(process::TICK),
        }
        process::check_interrupt()?;
    }
}

/// The text after `start`. A file that nobody has written is empty.
fn read_from(path: &Path, start: u64) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(start))?;
        file.read_to_end(&mut bytes).map(drop)
    });
    unless_missing(read).map_err(cannot("read", path))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
