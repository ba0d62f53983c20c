//! Rows that are found once by id, and from then on by a key that needs no hashing.

use std::ops::{Index, IndexMut};
use std::{cmp::Ordering, fmt, hash, marker::PhantomData, vec::Vec};

use compact_str::CompactString;

use super::HashMap;

/// A removed row's slot is used again, so memory follows the most rows held at once.
#[derive(Debug, Clone)]
pub(crate) struct Table<T> {
    slots: Vec<Option<T>>,
    free: Vec<usize>,
    by_id: HashMap<CompactString, Key<T>>,
    inserted: u64,
}

/// Finds a row until it is removed. Keys sort in the order that their rows were inserted.
pub(crate) struct Key<T> {
    order: u64,
    slot: usize,
    row: PhantomData<fn() -> T>,
}

impl<T> Table<T> {
    /// The caller has seen that `id` is not in use.
    pub(crate) fn insert(&mut self, id: CompactString, row: T) -> Key<T> {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[slot] = Some(row);
        self.inserted += 1;
        let key = Key {
            order: self.inserted,
            slot,
            row: PhantomData,
        };
        self.by_id.insert(id, key);
        key
    }

    pub(crate) fn remove(&mut self, key: Key<T>, id: impl FnOnce(&T) -> &str) -> T {
        let row = self.slots[key.slot].take().expect(STALE);
        self.by_id.remove(id(&row));
        self.free.push(key.slot);
        row
    }

    pub(crate) fn find(&self, id: &str) -> Option<Key<T>> {
        self.by_id.get(id).copied()
    }

    /// Every row, oldest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        let mut keys: Vec<_> = self.by_id.values().copied().collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| &self[key])
    }
}

const STALE: &str = "a row is removed together with every key to it";

impl<T> Index<Key<T>> for Table<T> {
    type Output = T;

    fn index(&self, key: Key<T>) -> &T {
        self.slots[key.slot].as_ref().expect(STALE)
    }
}

impl<T> IndexMut<Key<T>> for Table<T> {
    fn index_mut(&mut self, key: Key<T>) -> &mut T {
        self.slots[key.slot].as_mut().expect(STALE)
    }
}

// Derives would ask each of these traits of `T`.

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            by_id: HashMap::default(),
            inserted: 0,
        }
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl<T> Eq for Key<T> {}

impl<T> PartialOrd for Key<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Key<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.order.cmp(&other.order)
    }
}

impl<T> hash::Hash for Key<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.order.hash(state);
    }
}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.order)
    }
}
