//! A host's own store, which logs each write and fails on demand.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, ThreadId};
use std::{collections::HashSet, io, ops::Range};

use lane_types::durability::{Claim, Ends, MemoryStore, Part, Records, Store};

use super::format::NAME;

type Interruption = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub(super) struct Controls {
    /// Each write, by its method's name.
    pub(super) calls: Vec<&'static str>,
    pub(super) appended: usize,
    pub(super) bytes_read: usize,
    /// How many calls have read records.
    pub(super) reads: usize,
    /// These methods fail. A failing append still writes half of its bytes.
    pub(super) failing: Vec<&'static str>,
    pub(super) panicking: Vec<&'static str>,
    /// These methods claim success and do nothing. The conformance test also names some duties here.
    pub(super) skipping: Vec<&'static str>,
    /// Runs once, just before the next `is_running`.
    pub(super) before_probe: Option<Interruption>,
    /// Runs once, just before the next write.
    pub(super) before_write: Option<Interruption>,
    /// The threads that have claimed, read, written or dropped a claim.
    pub(super) threads: HashSet<ThreadId>,
    /// Added once to the end of the next read.
    pub(super) splice: Vec<u8>,
}

#[derive(Clone, Default)]
pub(super) struct Watched {
    store: MemoryStore,
    controls: Arc<Mutex<Controls>>,
}

struct WatchedClaim(Box<dyn Claim>, Watched, String);

impl Watched {
    pub(super) fn new() -> (Self, Records) {
        let watched = Self::default();
        (watched.clone(), Records::new(watched))
    }

    pub(super) fn controls(&self) -> MutexGuard<'_, Controls> {
        self.controls.lock().unwrap()
    }

    pub(super) fn count(&self, method: &str) -> usize {
        let controls = self.controls();
        controls.calls.iter().filter(|it| **it == method).count()
    }

    /// The length of the record under `KEY`.
    pub(super) fn len(&self) -> usize {
        self.store.read(NAME).unwrap().unwrap().len()
    }

    fn entered(&self) -> MutexGuard<'_, Controls> {
        let mut controls = self.controls();
        controls.threads.insert(thread::current().id());
        controls
    }

    fn skips(&self, duty: &str) -> bool {
        self.entered().skipping.contains(&duty)
    }

    fn write(&self, method: &'static str, act: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let interruption = self.entered().before_write.take();
        if let Some(interrupt) = interruption {
            interrupt();
        }
        self.controls().calls.push(method);
        let panics = self.controls().panicking.contains(&method);
        assert!(!panics, "the store has a bug");
        if self.controls().failing.contains(&method) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        if self.skips(method) {
            return Ok(());
        }
        match act() {
            Err(error) if self.skips("lost") => Err(error.kind().into()),
            acted => acted,
        }
    }
}

impl Store for Watched {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        let mut claim = self.store.claim(name)?;
        if claim.is_none() && self.skips("claim") {
            claim = MemoryStore::default().claim(name)?;
        }
        Ok(claim.map(|claim| Box::new(WatchedClaim(claim, self.clone(), name.into())) as _))
    }

    fn revoke(&self, name: &str) -> io::Result<()> {
        self.write("revoke", || self.store.revoke(name))
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.read_part(name, 0..u64::MAX)?.map(|part| part.bytes))
    }

    fn read_part(&self, name: &str, range: Range<u64>) -> io::Result<Option<Part>> {
        let Some(mut part) = self.store.read_part(name, range)? else {
            return Ok(None);
        };
        let mut controls = self.entered();
        controls.reads += 1;
        controls.bytes_read += part.bytes.len();
        part.bytes.append(&mut controls.splice);
        Ok(Some(part))
    }

    fn read_ends(&self, names: &[&str], first: u64, last: u64) -> io::Result<Vec<Option<Ends>>> {
        self.entered().reads += 1;
        self.store.read_ends(names, first, last)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        self.store.names()
    }

    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        let interruption = self.controls().before_probe.take();
        if let Some(interrupt) = interruption {
            interrupt();
        }
        self.store.is_running(name, attempt)
    }

    fn locate(&self, name: Option<&str>) -> String {
        self.store.locate(name)
    }
}

impl Claim for WatchedClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        self.1
            .write("mark_running", || self.0.mark_running(attempt))
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.1.write("replace", || self.0.replace(bytes))
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.1.controls().appended += bytes.len();
        let (first, second) = bytes.split_at(bytes.len() / 2);
        if self.1.skips("fencing") && self.0.append(&[]).is_err() {
            self.1.store.revoke(&self.2)?;
            self.0 = self.1.store.claim(&self.2)?.unwrap();
        }
        self.1.write("append_first_half", || self.0.append(first))?;
        self.1.controls().calls.pop();
        self.1.write("append", || self.0.append(second))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.1.write("sync", || self.0.sync())
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.1.write("truncate", || self.0.truncate(len))
    }

    fn delete(&mut self) -> io::Result<bool> {
        let mut existed = true;
        let delete = || self.0.delete().map(|it| existed = it);
        self.1.write("delete", delete).map(|()| existed)
    }
}

impl Drop for WatchedClaim {
    fn drop(&mut self) {
        if self.1.skips("owned_release") {
            self.1.store.revoke(&self.2).unwrap();
        }
        let panics = self.1.controls().panicking.contains(&"drop");
        assert!(!panics, "the store has a bug");
    }
}
