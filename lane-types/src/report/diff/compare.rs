//! Finds the differences between two snapshots.

use std::{hash::Hash, prelude::rust_2024::*};

use indexmap::IndexMap;

use super::Change;
use crate::report::Snapshot;
use crate::{Capability, Cell, Lane};

pub(super) fn changes<'a>(old: &'a Snapshot, new: &'a Snapshot) -> Vec<Change<'a>> {
    let mut changes = Vec::new();

    let columns = |it: &'a Snapshot| it.capabilities().iter().map(|it| (&it.name, it));
    let columns = Pairs::new(columns(old), columns(new));
    for pair in columns.by_key.values() {
        compare_capability(*pair, &mut changes);
    }

    let rows = |it: &'a Snapshot| it.lanes().iter().map(|it| (&it.name, it));
    let rows = Pairs::new(rows(old), rows(new));
    for (&lane, &(was, is)) in &rows.by_key {
        compare_lane((was, is), &mut changes);
        let slots = |it: &'a Snapshot, row: Option<&'a Lane<String>>| {
            row.into_iter().flat_map(move |row| it.slots(row))
        };
        for (slot, (old, new)) in Pairs::new(slots(old, was), slots(new, is)).by_key {
            // A cell that held nothing is no loss when its lane or capability goes.
            let was_held = old.is_some_and(|cell| cell.posture.may_hold());
            let decided = |it: &'a Cell<String>| (&it.posture, &it.from, &it.escape);
            if old.map(decided) != new.map(decided) && (new.is_some() || was_held) {
                changes.push(Change::Cell {
                    lane,
                    slot,
                    old,
                    new,
                });
            }
        }
    }

    changes.extend(rows.reordered.then_some(Change::LaneOrder));
    changes.extend(columns.reordered.then_some(Change::CapabilityOrder));
    changes
}

fn compare_capability<'a>(pair: Pair<&'a Capability<String>>, changes: &mut Vec<Change<'a>>) {
    let (Some(old), Some(new)) = pair else {
        changes.extend(pair.0.map(Change::CapabilityRemoved));
        changes.extend(pair.1.map(Change::CapabilityAdded));
        return;
    };
    let options =
        |it: &'a Capability<String>| (it.participation, &it.requires, it.exclusive, it.sync_only);
    if options(old) != options(new) {
        changes.push(Change::Options { old, new });
    }
    if old.docs != new.docs {
        changes.push(Change::CapabilityDocs(&new.name));
    }
}

fn compare_lane<'a>(pair: Pair<&'a Lane<String>>, changes: &mut Vec<Change<'a>>) {
    let (Some(was), Some(is)) = pair else {
        changes.extend(pair.0.map(Change::LaneRemoved));
        changes.extend(pair.1.map(Change::LaneAdded));
        return;
    };
    let lane = &is.name;
    if was.origin != is.origin {
        let (old, new) = (&was.origin, &is.origin);
        changes.push(Change::Origin { lane, old, new });
    }
    if was.authority != is.authority {
        let (old, new) = (was.authority, is.authority);
        changes.push(Change::Authority { lane, old, new });
    }
    if was.docs != is.docs {
        changes.push(Change::LaneDocs(lane));
    }
}

/// The old value and the new one.
type Pair<Value> = (Option<Value>, Option<Value>);

/// Two lists, matched by key.
struct Pairs<Key, Value> {
    /// In the new list's order, then what only the old list has.
    by_key: IndexMap<Key, Pair<Value>>,
    /// Whether the keys that both have are in another order.
    reordered: bool,
}

impl<Key: Hash + Eq, Value> Pairs<Key, Value> {
    fn new(
        old: impl Iterator<Item = (Key, Value)>,
        new: impl Iterator<Item = (Key, Value)>,
    ) -> Self {
        let mut by_key: IndexMap<_, _> = new.map(|(key, new)| (key, (None, Some(new)))).collect();
        let mut new_positions = Vec::new();
        for (key, old) in old {
            let entry = by_key.entry(key);
            let position = entry.index();
            let pair = entry.or_insert((None, None));
            pair.0 = Some(old);
            new_positions.extend(pair.1.is_some().then_some(position));
        }
        let reordered = !new_positions.is_sorted();
        Self { by_key, reordered }
    }
}
