//! Finds the differences between two snapshots.

use std::collections::HashSet;
use std::{cmp::Ordering, hash::Hash};

use indexmap::IndexMap;

use super::Change;
use super::heading::Heading;
use super::loss::Loss;
use crate::report::comparison::Comparison;
use crate::report::snapshot::{Decision, Version};
use crate::report::{Slot, Snapshot};
use crate::{Capability, Cell, Effect, Lane, Posture};

/// Every change with its heading, in the new matrix's order.
pub(super) fn changes<'a>(old: &'a Snapshot, new: &'a Snapshot) -> Vec<(Heading, Change<'a>)> {
    let mut found = Finder {
        oldest: old.version.min(new.version),
        continued: new.live_lanes().flat_map(Lane::continues).collect(),
        changes: Vec::new(),
    };
    if old.external() != new.external() {
        let change = Change::External {
            old: old.external(),
            new: new.external(),
        };
        found.add(Heading::Parents, change);
    }

    let columns = |side: &'a Snapshot| side.capabilities().iter().map(|field| (&field.name, field));
    let columns = Pairs::new(columns(old), columns(new));
    for pair in columns.by_key.values() {
        found.capability(*pair);
    }

    let old_comparisons = old.comparisons_by_lane();
    let new_comparisons = new.comparisons_by_lane();
    let rows = |side: &'a Snapshot| side.lanes().iter().map(|lane| (&lane.name, lane));
    let rows = Pairs::new(rows(old), rows(new));
    for (&name, &(was, is)) in &rows.by_key {
        found.lane((was, is));
        let cells = |side: &'a Snapshot, row: Option<&'a Lane<String>>| {
            let decisions = row.into_iter().flat_map(move |row| side.decisions(row));
            decisions.map(|decision| (decision.slot(), decision))
        };
        let row = Row {
            name,
            runs: is.is_some_and(|lane| !lane.is_retired()),
            old_comparisons: old_comparisons
                .get(name.as_str())
                .map_or(&[], Vec::as_slice),
            new_comparisons: new_comparisons
                .get(name.as_str())
                .map_or(&[], Vec::as_slice),
        };
        for (slot, pair) in Pairs::new(cells(old, was), cells(new, is)).by_key {
            found.cell(&row, slot, pair);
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

struct Finder<'a> {
    /// What the older of the two formats could not say is no change.
    oldest: Version,
    /// The lanes that a live lane of the new matrix continues.
    continued: HashSet<&'a String>,
    changes: Vec<(Heading, Change<'a>)>,
}

/// The lane whose cells are being matched.
struct Row<'a, 'c> {
    name: &'a str,
    /// Whether it is live in the new matrix.
    runs: bool,
    old_comparisons: &'c [Comparison<'a>],
    new_comparisons: &'c [Comparison<'a>],
}

impl<'a> Finder<'a> {
    fn add(&mut self, heading: Heading, change: Change<'a>) {
        self.changes.push((heading, change));
    }

    fn capability(&mut self, pair: Pair<&'a Capability<String>>) {
        let (old, new) = match pair {
            (Some(old), Some(new)) => (old, new),
            (Some(old), None) => return self.add(Heading::Shape, Change::CapabilityRemoved(old)),
            (None, Some(new)) => {
                let heading = Heading::Shape.or_loss(Loss::of_capability(None, new));
                return self.add(heading, Change::CapabilityAdded(new));
            }
            (None, None) => return,
        };
        // Format 1 does not say which arbiters are powers, so there a power counts as unmarked.
        let unsaid_effect = (self.oldest == Version::One).then_some(Effect::Power);
        let options = |field: &Capability<String>| Capability {
            docs: String::new(),
            effect: field.effect.or(unsaid_effect),
            ..field.clone()
        };
        if options(old) != options(new) {
            let heading =
                Heading::of_options(old, new).or_loss(Loss::of_capability(Some(old), new));
            self.add(heading, Change::Options { old, new });
        }
        if old.docs != new.docs {
            self.add(Heading::Other, Change::CapabilityDocs(&new.name));
        }
    }

    fn lane(&mut self, pair: Pair<&'a Lane<String>>) {
        let (was, is) = match pair {
            (Some(was), Some(is)) => (was, is),
            (Some(was), None) => return self.add(Heading::Shape, Change::LaneRemoved(was)),
            (None, Some(is)) => {
                let heading = Heading::Shape.or_loss(Loss::of_new_lane(is));
                return self.add(heading, Change::LaneAdded(is));
            }
            (None, None) => return,
        };
        let lane = &is.name;
        let retires = is.is_retired() && !was.is_retired();
        if was.origin != is.origin {
            let change = Change::Origin {
                lane,
                old: &was.origin,
                new: &is.origin,
            };
            let loss = (retires && self.continued.contains(lane)).then_some(Loss::ContinuesRetired);
            self.add(Heading::Shape.or_loss(loss), change);
        }
        if was.authority != is.authority {
            let change = Change::Authority {
                lane,
                old: was.authority,
                new: is.authority,
            };
            self.add(Heading::Authority, change);
        }
        if was.docs != is.docs {
            self.add(Heading::Other, Change::LaneDocs(lane));
        }
        // Retiring a lane takes the rest away, as a matter of course.
        if retires {
            return;
        }
        self.parentage(was, is);
        if was.continues != is.continues {
            let old = was.continues();
            let new = is.continues();
            let takes_over_more = new.iter().any(|other| !old.contains(other));
            let heading = Heading::Authority.or_loss(takes_over_more.then_some(Loss::Continues));
            self.add(heading, Change::Continues { lane, old, new });
        }
        if was.host != is.host {
            let old = was.host.as_deref();
            let new = is.host.as_deref();
            self.add(Heading::Other, Change::Host { lane, old, new });
        }
    }

    fn parentage(&mut self, was: &'a Lane<String>, is: &'a Lane<String>) {
        let lane = &is.name;
        if was.is_child() && !is.is_child() {
            self.add(
                Heading::LessProven(Loss::NoParent),
                Change::NoLongerChild(lane),
            );
        }
        if was.detached != is.detached {
            let old = was.detached.as_deref();
            let new = is.detached.as_deref();
            let heading = match (old, new) {
                (Some(_), Some(_)) => Heading::Other,
                _ => Heading::Parents.or_loss(Loss::of_detached(is)),
            };
            self.add(heading, Change::Detached { lane, old, new });
        }
        if was.parents != is.parents {
            let old = was.parents.as_ref();
            let new = is.parents.as_ref();
            let heading = Heading::Parents.or_loss(Loss::of_parents(was, is));
            self.add(heading, Change::Parents { lane, old, new });
        }
    }

    fn cell(&mut self, row: &Row<'a, '_>, slot: Slot<'a>, pair: Pair<Decision<'a>>) {
        let heading = match pair {
            // No lane decides a shared field, so the field's own line says it all.
            (Some(old), Some(new)) if old.is_shared() && new.is_shared() => return,
            (None, Some(new)) if new.is_shared() => return,
            (Some(old), None) if old.is_shared() && !row.runs => return,
            (Some(old), Some(new)) => {
                let presence = self.presence(old.cell, new.cell);
                if presence.is_eq() && self.says_the_same(old.cell, new.cell) {
                    return;
                }
                let loss = Loss::of_cell(old, row.old_comparisons, new, row.new_comparisons);
                Heading::of_changed(old, new, presence).or_loss(loss)
            }
            (None, Some(new)) => Heading::of_added(new),
            (Some(old), None) if old.cell.posture.may_hold() => Heading::of_removed(old, row.runs),
            // A cell that held nothing is no loss when its lane or capability goes.
            _ => return,
        };
        let change = Change::Cell {
            lane: row.name,
            slot,
            old: pair.0.map(|decision| decision.cell),
            new: pair.1.map(|decision| decision.cell),
        };
        self.add(heading, change);
    }

    /// Whether `new` is held less often than `old`, as often or more often, as far as both formats say.
    fn presence(&self, old: &Cell<String>, new: &Cell<String>) -> Ordering {
        let by_presence = new.presence.cmp(&old.presence);
        match self.oldest {
            Version::One if old.posture.inherits() && new.posture.inherits() => Ordering::Equal,
            Version::One | Version::Two => by_presence,
            Version::Three => by_presence.then(old.only_from_outside.cmp(&new.only_from_outside)),
        }
    }

    fn says_the_same(&self, old: &Cell<String>, new: &Cell<String>) -> bool {
        // An older file does not say whether a narrowed cell's parent could ever hold one.
        let narrowing_is_unsaid =
            self.oldest < Version::Three && matches!(new.posture, Posture::Narrowed { .. });
        old.posture == new.posture
            && old.from == new.from
            && old.escape == new.escape
            && old.expression == new.expression
            && (old.through_narrow == new.through_narrow || narrowing_is_unsaid)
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
        // Where the new list has each key of the old. These rise unless the order has changed.
        let mut new_positions = Vec::new();
        for (key, old) in old {
            let entry = by_key.entry(key);
            let position = entry.index();
            let (old_value, new_value) = entry.or_insert((None, None));
            *old_value = Some(old);
            if new_value.is_some() {
                new_positions.push(position);
            }
        }
        let reordered = !new_positions.is_sorted();
        Self { by_key, reordered }
    }
}
