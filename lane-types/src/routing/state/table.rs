//! Rows that are found once by id, and from then on by a key that needs no hashing.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};
use std::{cmp::Ordering, fmt, marker::PhantomData};

use super::index::IdIndex;

/// A removed row's slot is used again. Only building the table anew gives slots back.
#[derive(Debug, Clone)]
pub(crate) struct Table<T> {
    slots: Vec<Option<(Age, T)>>,
    free: Vec<Key<T>>,
    by_id: IdIndex<T>,
    inserted: u64,
}

pub(crate) trait Row {
    type Id: Hash + Eq + ?Sized;

    fn id(&self) -> &Self::Id;
}

/// Finds a row until it is removed.
pub(crate) struct Key<T>(u32, PhantomData<fn() -> T>);

/// Sorts rows oldest first, which their keys do only until a slot is used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Age(u64);

const STALE: &str = "a row is removed together with every key to it";

impl<T: Row> Table<T> {
    pub(crate) fn find(&self, id: &T::Id) -> Option<Key<T>> {
        self.by_id.find(id, |key| self[key].id() == id)
    }

    /// The caller has seen that the row's id is not in use.
    pub(crate) fn insert(&mut self, row: T) -> Key<T> {
        let key = self.free.pop().unwrap_or_else(|| {
            let slot = u32::try_from(self.slots.len()).expect("memory runs out first");
            self.slots.push(None);
            Key(slot, PhantomData)
        });
        self.by_id.insert(row.id(), key);
        self.inserted += 1;
        self.slots[key.0 as usize] = Some((Age(self.inserted), row));
        key
    }

    pub(crate) fn remove(&mut self, key: Key<T>) -> T {
        let (_, row) = self.slots[key.0 as usize].take().expect(STALE);
        self.by_id.remove(row.id(), key);
        self.free.push(key);
        row
    }

    pub(crate) fn age(&self, key: Key<T>) -> Age {
        self.slots[key.0 as usize].as_ref().expect(STALE).0
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(crate) fn free_slots(&self) -> usize {
        self.free.len()
    }

    /// Every row, oldest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        let slots = self.slots.iter().flatten();
        let mut rows: Vec<_> = slots.map(|(age, row)| (*age, row)).collect();
        rows.sort_by_key(|&(age, _)| age);
        rows.into_iter().map(|(_, row)| row)
    }
}

impl<T> Index<Key<T>> for Table<T> {
    type Output = T;

    fn index(&self, key: Key<T>) -> &T {
        &self.slots[key.0 as usize].as_ref().expect(STALE).1
    }
}

impl<T> IndexMut<Key<T>> for Table<T> {
    fn index_mut(&mut self, key: Key<T>) -> &mut T {
        &mut self.slots[key.0 as usize].as_mut().expect(STALE).1
    }
}

// Derives would ask each of these traits of `T`.

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            by_id: IdIndex::default(),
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
        self.0 == other.0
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
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for Key<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}
