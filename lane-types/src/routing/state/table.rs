//! Rows that are found once by their id, and from then on by a key.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};
use std::{cmp::Ordering, fmt, marker::PhantomData};

use foldhash::HashMap;

#[derive(Debug, Clone)]
pub(crate) struct Table<T: Row> {
    /// Boxed, because a row is large and a map keeps room for up to twice as many.
    rows: HashMap<Key<T>, Box<T>>,
    by_id: HashMap<T::Id, Key<T>>,
    inserted: u64,
}

pub(crate) trait Row {
    type Id: Borrow<str> + Clone + fmt::Debug + Eq + Hash;

    fn id(&self) -> &Self::Id;
}

/// Finds a row until it is removed. No key is used twice, so keys sort their rows oldest first.
pub(crate) struct Key<T>(u64, PhantomData<fn() -> T>);

const STALE: &str = "a row is removed together with every key to it";

impl<T: Row> Table<T> {
    pub(crate) fn find(&self, id: &str) -> Option<Key<T>> {
        self.by_id.get(id).copied()
    }

    /// The caller has seen that the row's id is not in use.
    pub(crate) fn insert(&mut self, row: T) -> Key<T> {
        self.inserted += 1;
        let key = Key(self.inserted, PhantomData);
        self.by_id.insert(row.id().clone(), key);
        self.rows.insert(key, Box::new(row));
        key
    }

    pub(crate) fn remove(&mut self, key: Key<T>) -> T {
        let row = remove_and_shrink(&mut self.rows, &key).expect(STALE);
        remove_and_shrink(&mut self.by_id, row.id());
        *row
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// Every row, oldest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        let mut rows: Vec<_> = self.rows.iter().map(|(&key, row)| (key, &**row)).collect();
        rows.sort_unstable_by_key(|&(key, _)| key);
        rows.into_iter().map(|(_, row)| row)
    }
}

/// Removes an entry, and gives back the memory of a past peak. The spare quarter keeps a map that
/// hovers around one size from being copied again and again.
pub(super) fn remove_and_shrink<K: Eq + Hash, V>(map: &mut HashMap<K, V>, key: &K) -> Option<V> {
    let removed = map.remove(key);
    map.shrink_to(map.len() + map.len() / 4);
    removed
}

impl<T: Row> Index<Key<T>> for Table<T> {
    type Output = T;

    fn index(&self, key: Key<T>) -> &T {
        self.rows.get(&key).expect(STALE)
    }
}

impl<T: Row> IndexMut<Key<T>> for Table<T> {
    fn index_mut(&mut self, key: Key<T>) -> &mut T {
        self.rows.get_mut(&key).expect(STALE)
    }
}

// Derives would ask each of these traits of `T`.

impl<T: Row> Default for Table<T> {
    fn default() -> Self {
        Self {
            rows: HashMap::default(),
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
