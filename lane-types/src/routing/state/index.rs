//! Finds a row's key by an id that the row itself holds.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Key;

/// It keeps a key and half a hash, and no copy of the id. At eight bytes an entry, a million of
/// them mostly stay in cache, and growing reads no row.
///
/// Nothing walks an index, so its random seed cannot show in a result.
#[derive(Debug, Clone)]
pub(super) struct IdIndex<T> {
    entries: HashTable<(u32, Key<T>)>,
    hasher: RandomState,
}

impl<T> IdIndex<T> {
    pub(super) fn find(&self, id: impl Hash, has_id: impl Fn(Key<T>) -> bool) -> Option<Key<T>> {
        let half = self.half_hash(id);
        let is_match = |&(stored, key): &(u32, Key<T>)| stored == half && has_id(key);
        Some(self.entries.find(widen(half), is_match)?.1)
    }

    pub(super) fn insert(&mut self, id: impl Hash, key: Key<T>) {
        let half = self.half_hash(id);
        let rehash = |&(half, _): &(u32, Key<T>)| widen(half);
        self.entries.insert_unique(widen(half), (half, key), rehash);
    }

    pub(super) fn remove(&mut self, id: impl Hash, key: Key<T>) {
        let hash = widen(self.half_hash(id));
        if let Ok(entry) = self.entries.find_entry(hash, |entry| entry.1 == key) {
            entry.remove();
        }
    }

    fn half_hash(&self, id: impl Hash) -> u32 {
        (self.hasher.hash_one(id) >> 32) as u32
    }
}

/// The table reads both the lowest and the highest bits of a hash.
fn widen(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

impl<T> Default for IdIndex<T> {
    fn default() -> Self {
        Self {
            entries: HashTable::new(),
            hasher: RandomState::default(),
        }
    }
}
