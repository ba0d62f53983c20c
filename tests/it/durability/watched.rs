//! A host's own store, which logs each write and fails on demand.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use lane_types::durability::{Claim, MemoryStore, Records, Store};

type Interruption = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub(super) struct Controls {
    /// Each write, by its method's name.
    pub(super) calls: Vec<&'static str>,
    pub(super) appended: usize,
    /// These methods fail. A failing append still writes half of its bytes.
    pub(super) failing: Vec<&'static str>,
    pub(super) panicking: Vec<&'static str>,
    /// These methods claim success and do nothing.
    pub(super) skipping: Vec<&'static str>,
    /// Runs once, just before the next `is_running`.
    pub(super) before_probe: Option<Interruption>,
    /// Added once to the end of the next read.
    pub(super) splice: Vec<u8>,
}

#[derive(Clone, Default)]
pub(super) struct Watched {
    store: MemoryStore,
    controls: Arc<Mutex<Controls>>,
}

struct WatchedClaim(Box<dyn Claim>, Watched);

impl Watched {
    pub(super) fn new() -> (Self, Records) {
        let watched = Self::default();
        (watched.clone(), Records::new(watched))
    }

    pub(super) fn controls(&self) -> MutexGuard<'_, Controls> {
        self.controls.lock().unwrap()
    }

    fn write(&self, method: &'static str, act: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        self.controls().calls.push(method);
        let panics = self.controls().panicking.contains(&method);
        assert!(!panics, "the store has a bug");
        if self.controls().failing.contains(&method) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        if self.controls().skipping.contains(&method) {
            return Ok(());
        }
        act()
    }
}

impl Store for Watched {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        let mut claim = self.store.claim(name)?;
        if claim.is_none() && self.controls().skipping.contains(&"claim") {
            claim = MemoryStore::default().claim(name)?;
        }
        Ok(claim.map(|claim| Box::new(WatchedClaim(claim, self.clone())) as _))
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let splice = std::mem::take(&mut self.controls().splice);
        Ok(self.store.read(name)?.map(|bytes| [bytes, splice].concat()))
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
        self.0.append(first)?;
        self.1.write("append", || self.0.append(second))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.1.write("sync", || self.0.sync())
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.1.write("truncate", || self.0.truncate(len))
    }
}
