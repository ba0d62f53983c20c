//! A store that lasts as long as the process.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{collections::BTreeMap, fmt, io, prelude::rust_2024::*};

use super::{Claim, Store};

/// Keeps records in memory, for tests and for hosts that need no restart. Clones share them.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<BTreeMap<String, Slot>>>);

#[derive(Default)]
struct Slot {
    record: Option<Vec<u8>>,
    is_claimed: bool,
    running: Option<u64>,
}

struct MemoryClaim {
    store: MemoryStore,
    name: String,
}

impl MemoryStore {
    fn slots(&self) -> MutexGuard<'_, BTreeMap<String, Slot>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        let mut slots = self.slots();
        let slot = slots.entry(name.into()).or_default();
        if slot.is_claimed {
            return Ok(None);
        }
        slot.is_claimed = true;
        let (store, name) = (self.clone(), name.into());
        Ok(Some(Box::new(MemoryClaim { store, name })))
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.slots().get(name).and_then(|slot| slot.record.clone()))
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let slots = self.slots();
        let written = slots.iter().filter(|(_, slot)| slot.record.is_some());
        Ok(written.map(|(name, _)| name.clone()).collect())
    }

    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        Ok(self.slots().get(name).and_then(|slot| slot.running) == Some(attempt))
    }

    fn locate(&self, name: Option<&str>) -> String {
        ["memory:", name.unwrap_or_default()].concat()
    }
}

impl MemoryClaim {
    fn with_slot<T>(&self, act: impl FnOnce(&mut Slot) -> T) -> T {
        let mut slots = self.store.slots();
        act(slots.get_mut(&self.name).expect("no slot is ever removed"))
    }

    fn with_record(&self, act: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let acted = self.with_slot(|slot| slot.record.as_mut().map(act));
        acted.ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl Claim for MemoryClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        self.with_slot(|slot| slot.running = Some(attempt));
        Ok(())
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.with_slot(|slot| slot.record = Some(bytes.into()));
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.with_record(|record| record.extend_from_slice(bytes))
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.with_record(|record| record.truncate(len.try_into().unwrap_or(usize::MAX)))
    }
}

impl Drop for MemoryClaim {
    fn drop(&mut self) {
        self.with_slot(|slot| (slot.is_claimed, slot.running) = (false, None));
    }
}

impl fmt::Debug for MemoryStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryStore").finish_non_exhaustive()
    }
}
