//! What a writer notes in its lock file: the attempt that it runs, and which process it is.

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io, process};

use super::{locked::if_found, platform};

/// The boot and the namespace in which process ids mean what they do here. Only Linux has one.
static ID_SPACE: LazyLock<Option<String>> = LazyLock::new(|| {
    let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    let namespace = fs::read_link("/proc/self/ns/pid").ok()?;
    // A `/proc` that was mounted for another namespace lists processes under other ids.
    let is_ours = fs::read_link("/proc/self").ok()? == Path::new(&process::id().to_string());
    is_ours.then(|| format!("{}/{}", boot.trim(), namespace.display()))
});

pub(super) struct Note(String);

impl Note {
    pub(super) fn text(attempt: u64) -> String {
        let id_space = ID_SPACE.as_deref().unwrap_or("unknown");
        format!("{attempt} {} {id_space}\n", process::id())
    }

    /// `None` if there is no file, or its writer has yet to note anything.
    pub(super) fn read(path: &Path) -> io::Result<Option<Self>> {
        let text = if_found(fs::read(path))?.and_then(|bytes| String::from_utf8(bytes).ok());
        Ok(text.filter(|text| text.ends_with('\n')).map(Self))
    }

    pub(super) fn attempt(&self) -> Option<u64> {
        self.word(0)?.parse().ok()
    }

    /// Whether its writer is known to be dead. A child that it forked may still hold its locks.
    pub(super) fn is_orphaned(&self) -> bool {
        ID_SPACE.is_some()
            && self.word(2) == ID_SPACE.as_deref()
            && self
                .word(1)
                .and_then(|id| id.parse().ok())
                .is_some_and(platform::is_process_gone)
    }

    fn word(&self, index: usize) -> Option<&str> {
        self.0.split_ascii_whitespace().nth(index)
    }
}
