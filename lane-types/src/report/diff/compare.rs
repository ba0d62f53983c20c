//! Finds the differences between two snapshots.

use std::{cmp::Ordering, hash::Hash};

use indexmap::IndexMap;

use super::Change;
use super::heading::Heading;
use crate::report::snapshot::Decision;
use crate::report::{Slot, Snapshot};
use crate::{Capability, Effect, Lane};

/// Every change with its heading, in the new matrix's order.
pub(super) fn changes<'a>(old: &'a Snapshot, new: &'a Snapshot) -> Vec<(Heading, Change<'a>)> {
    let mut found = Comparison {
        with_version_1: old.is_version_1 || new.is_version_1,
        changes: Vec::new(),
    };
    if old.external() != new.external() {
        let (old, new) = (old.external(), new.external());
        found.add(Heading::Parents, Change::External { old, new });
    }

    let columns = |it: &'a Snapshot| it.capabilities().iter().map(|it| (&it.name, it));
    let columns = Pairs::new(columns(old), columns(new));
    for pair in columns.by_key.values() {
        found.capability(*pair);
    }

    let rows = |it: &'a Snapshot| it.lanes().iter().map(|it| (&it.name, it));
    let rows = Pairs::new(rows(old), rows(new));
    for (&lane, &(was, is)) in &rows.by_key {
        found.lane((was, is));
        let cells = |it: &'a Snapshot, row: Option<&'a Lane<String>>| {
            let decisions = row.into_iter().flat_map(move |row| it.decisions(row));
            decisions.map(|it| (it.slot(), it))
        };
        let lane_runs = is.is_some_and(|it| !it.is_retired());
        for (slot, pair) in Pairs::new(cells(old, was), cells(new, is)).by_key {
            found.cell(lane, slot, pair, lane_runs);
        }
    }

    if rows.reordered {
        found.add(Heading::Other, Change::LaneOrder);
    }
    if columns.reordered {
        found.add(Heading::Other, Change::CapabilityOrder);
    }
    found.changes
}

struct Comparison<'a> {
    /// What that format could not say is no change.
    with_version_1: bool,
    changes: Vec<(Heading, Change<'a>)>,
}

impl<'a> Comparison<'a> {
    fn add(&mut self, heading: Heading, change: Change<'a>) {
        self.changes.push((heading, change));
    }

    fn capability(&mut self, pair: Pair<&'a Capability<String>>) {
        let (old, new) = match pair {
            (Some(old), Some(new)) => (old, new),
            (Some(old), None) => return self.add(Heading::Shape, Change::CapabilityRemoved(old)),
            (None, Some(new)) => return self.add(Heading::Shape, Change::CapabilityAdded(new)),
            (None, None) => return,
        };
        let options = |it: &Capability<String>| Capability {
            docs: String::new(),
            effect: it.effect.or(self.with_version_1.then_some(Effect::Power)),
            ..it.clone()
        };
        if options(old) != options(new) {
            self.add(Heading::of_options(old, new), Change::Options { old, new });
        }
        if old.docs != new.docs {
            self.add(Heading::Other, Change::CapabilityDocs(&new.name));
        }
    }

    fn lane(&mut self, pair: Pair<&'a Lane<String>>) {
        let (was, is) = match pair {
            (Some(was), Some(is)) => (was, is),
            (Some(was), None) => return self.add(Heading::Shape, Change::LaneRemoved(was)),
            (None, Some(is)) => return self.add(Heading::Shape, Change::LaneAdded(is)),
            (None, None) => return,
        };
        let lane = &is.name;
        if was.origin != is.origin {
            let (old, new) = (&was.origin, &is.origin);
            self.add(Heading::Shape, Change::Origin { lane, old, new });
        }
        if was.authority != is.authority {
            let (old, new) = (was.authority, is.authority);
            self.add(Heading::Authority, Change::Authority { lane, old, new });
        }
        if was.docs != is.docs {
            self.add(Heading::Other, Change::LaneDocs(lane));
        }
        // Retiring a lane takes the rest away, as a matter of course.
        if is.is_retired() && !was.is_retired() {
            return;
        }
        if was.parents != is.parents {
            let (old, new) = (was.parents.as_ref(), is.parents.as_ref());
            self.add(Heading::Parents, Change::Parents { lane, old, new });
        }
        if was.continues != is.continues {
            let (old, new) = (was.continues(), is.continues());
            self.add(Heading::Authority, Change::Continues { lane, old, new });
        }
        if was.host != is.host {
            let (old, new) = (was.host.as_deref(), is.host.as_deref());
            self.add(Heading::Other, Change::Host { lane, old, new });
        }
    }

    fn cell(&mut self, lane: &'a str, slot: Slot<'a>, pair: Pair<Decision<'a>>, lane_runs: bool) {
        let heading = match pair {
            (Some(old), Some(new)) => {
                let both_inherit = old.cell.posture.inherits() && new.cell.posture.inherits();
                let presence = if self.with_version_1 && both_inherit {
                    Ordering::Equal
                } else {
                    new.cell.presence.cmp(&old.cell.presence)
                };
                let stated = |it: Decision<'a>| (&it.cell.posture, &it.cell.from, &it.cell.escape);
                if presence.is_eq() && stated(old) == stated(new) {
                    return;
                }
                Heading::of_changed(old, new, presence)
            }
            (None, Some(new)) => Heading::of_added(new),
            (Some(old), None) if old.cell.posture.may_hold() => Heading::of_removed(old, lane_runs),
            // A cell that held nothing is no loss when its lane or capability goes.
            _ => return,
        };
        let (old, new) = (pair.0.map(|it| it.cell), pair.1.map(|it| it.cell));
        let change = Change::Cell {
            lane,
            slot,
            old,
            new,
        };
        self.add(heading, change);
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
