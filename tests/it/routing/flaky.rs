//! A store in memory whose syncs can fail, and which can limit the size of one write.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use lane_types::durability::{Claim, ClaimLost, MemoryStore, Store};

#[derive(Clone, Default)]
pub(super) struct Flaky {
    inner: MemoryStore,
    faults: Arc<Faults>,
}

#[derive(Default)]
struct Faults {
    fails_syncs: AtomicBool,
    longest_write: Option<usize>,
    long_writes_lose_claims: AtomicBool,
    refused_writes: AtomicUsize,
}

struct FlakyClaim {
    inner: Box<dyn Claim>,
    faults: Arc<Faults>,
}

impl Flaky {
    pub(super) fn with_longest_write(bytes: usize) -> Self {
        let faults = Faults {
            longest_write: Some(bytes),
            ..Faults::default()
        };
        Self {
            inner: MemoryStore::default(),
            faults: Arc::new(faults),
        }
    }

    /// Puts a record in the store, whatever its length.
    pub(super) fn plant(&self, name: &str, record: &[u8]) {
        let mut claim = self.inner.claim(name).unwrap().unwrap();
        claim.replace(record).unwrap();
    }

    pub(super) fn fail_syncs(&self, fails: bool) {
        self.faults.fails_syncs.store(fails, Relaxed);
    }

    /// As when a write is too slow for the lease.
    pub(super) fn lose_claims_on_long_writes(&self) {
        self.faults.long_writes_lose_claims.store(true, Relaxed);
    }

    pub(super) fn refused_writes(&self) -> usize {
        self.faults.refused_writes.load(Relaxed)
    }
}

impl Faults {
    fn check_length(&self, bytes: &[u8]) -> io::Result<()> {
        if self
            .longest_write
            .is_none_or(|longest| bytes.len() <= longest)
        {
            return Ok(());
        }
        self.refused_writes.fetch_add(1, Relaxed);
        if self.long_writes_lose_claims.load(Relaxed) {
            return Err(ClaimLost.into());
        }
        Err(io::ErrorKind::FileTooLarge.into())
    }
}

impl Store for Flaky {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        let Some(inner) = self.inner.claim(name)? else {
            return Ok(None);
        };
        let faults = Arc::clone(&self.faults);
        Ok(Some(Box::new(FlakyClaim { inner, faults })))
    }
    fn revoke(&self, name: &str) -> io::Result<()> {
        self.inner.revoke(name)
    }
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.inner.read(name)
    }
    fn names(&self) -> io::Result<Vec<String>> {
        self.inner.names()
    }
    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        self.inner.is_running(name, attempt)
    }
    fn locate(&self, name: Option<&str>) -> String {
        self.inner.locate(name)
    }
}

impl Claim for FlakyClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        self.inner.mark_running(attempt)
    }
    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.faults.check_length(bytes)?;
        self.inner.replace(bytes)
    }
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.faults.check_length(bytes)?;
        self.inner.append(bytes)
    }
    fn sync(&mut self) -> io::Result<()> {
        if self.faults.fails_syncs.load(Relaxed) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.inner.sync()
    }
    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.inner.truncate(len)
    }
    fn delete(&mut self) -> io::Result<bool> {
        self.inner.delete()
    }
}
