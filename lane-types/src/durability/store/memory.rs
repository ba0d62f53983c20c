//! A store that lasts as long as the process.

use std::sync::{Arc, Mutex};
use std::{collections::BTreeMap, fmt, io, ops::Range};

use super::{Claim, ClaimLost, Ends, Part, Store};
use crate::durability::lock;

/// Keeps records in memory, for tests and for hosts that need no restart. Clones share them.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    records: BTreeMap<String, Vec<u8>>,
    holders: BTreeMap<String, Holder>,
    claims_made: u64,
}

struct Holder {
    claim: u64,
    running: Option<u64>,
}

struct MemoryClaim {
    store: MemoryStore,
    name: String,
    number: u64,
}

impl Store for MemoryStore {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        let mut contents = lock(&self.0);
        if contents.holders.contains_key(name) {
            return Ok(None);
        }
        contents.claims_made += 1;
        let claim = contents.claims_made;
        let running = None;
        contents
            .holders
            .insert(name.into(), Holder { claim, running });
        Ok(Some(Box::new(MemoryClaim {
            store: self.clone(),
            name: name.into(),
            number: claim,
        })))
    }

    fn revoke(&self, name: &str) -> io::Result<()> {
        lock(&self.0).holders.remove(name);
        Ok(())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(lock(&self.0).records.get(name).cloned())
    }

    fn read_part(&self, name: &str, range: Range<u64>) -> io::Result<Option<Part>> {
        let contents = lock(&self.0);
        let record = contents.records.get(name);
        Ok(record.map(|record| Part::of(record, range)))
    }

    fn read_ends(&self, names: &[&str], first: u64, last: u64) -> io::Result<Vec<Option<Ends>>> {
        let contents = lock(&self.0);
        let ends = names.iter().map(|&name| {
            let running = contents.holders.get(name).and_then(|holder| holder.running);
            Some(Ends::of(contents.records.get(name)?, first, last, running))
        });
        Ok(ends.collect())
    }

    fn names(&self) -> io::Result<Vec<String>> {
        Ok(lock(&self.0).records.keys().cloned().collect())
    }

    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        let contents = lock(&self.0);
        let holder = contents.holders.get(name);
        Ok(holder.is_some_and(|holder| holder.running == Some(attempt)))
    }

    fn locate(&self, name: Option<&str>) -> String {
        ["memory:", name.unwrap_or_default()].concat()
    }
}

impl MemoryClaim {
    fn if_held<T>(&self, act: impl FnOnce(&mut Contents, &str) -> T) -> io::Result<T> {
        let mut contents = lock(&self.store.0);
        match contents.holders.get(&self.name) {
            Some(holder) if holder.claim == self.number => Ok(act(&mut contents, &self.name)),
            _ => Err(ClaimLost.into()),
        }
    }

    fn with_record(&self, act: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let acted = self.if_held(|contents, name| contents.records.get_mut(name).map(act))?;
        acted.ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl Claim for MemoryClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        let claim = self.number;
        let running = Some(attempt);
        self.if_held(|contents, name| {
            contents
                .holders
                .insert(name.into(), Holder { claim, running });
        })
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.if_held(|contents, name| drop(contents.records.insert(name.into(), bytes.into())))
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

    fn delete(&mut self) -> io::Result<bool> {
        self.if_held(|contents, name| contents.records.remove(name).is_some())
    }
}

impl Drop for MemoryClaim {
    fn drop(&mut self) {
        let _ = self.if_held(|contents, name| contents.holders.remove(name));
    }
}

impl fmt::Debug for MemoryStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryStore").finish_non_exhaustive()
    }
}
