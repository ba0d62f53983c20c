//! The short lists below a grid: what a reviewer should see at a glance, and no mark can show.

use std::{cmp::Reverse, collections::BTreeMap, hash::Hash};

use indexmap::IndexMap;

use super::comparison::Comparison;
use super::rich_text::{RichText, Subject, list, name, quote, words};
use super::wording::place;
use super::{Slot, Snapshot};
use crate::{Capability, Cell, Effect, Kind, Posture, Presence};

/// A title and its items.
pub(super) type List<'a> = (&'static str, Vec<Item<'a>>);

/// One line of a list, and the lines that are indented below it.
pub(super) struct Item<'a> {
    pub(super) text: RichText<'a>,
    pub(super) details: Vec<RichText<'a>>,
}

/// Each list that has something to say, with its title.
pub(super) fn overview(snapshot: &Snapshot) -> Vec<List<'_>> {
    let comparisons = snapshot.comparisons();
    let proofs = comparisons.iter().map(Comparison::describe).collect();
    let mut lists = vec![
        flat("Escapes", escapes(snapshot)),
        ("What is proven", proofs),
        flat("Narrowed by the parent's", narrowed(snapshot)),
        flat("Fixed values", fixed_values(snapshot)),
        flat("Computed in the declaration", computed(snapshot)),
        flat("Who can start whom", parents(snapshot)),
        flat("What children inherit", inheritance(snapshot)),
        flat("Where sites get values", sources(snapshot)),
        flat("Records taken over", continuations(snapshot)),
        flat("Hosts", hosts(snapshot)),
        flat("Kinds of capability", kinds(snapshot)),
    ];
    lists.retain(|(_, items)| !items.is_empty());
    lists
}

/// A list whose items have no details.
pub(super) fn flat<'a>(title: &'static str, texts: Vec<RichText<'a>>) -> List<'a> {
    let items = texts.into_iter().map(|text| Item {
        text,
        details: Vec::new(),
    });
    (title, items.collect())
}

/// Gathers the values of each key, in the order of first mention.
pub(super) fn grouped<Key: Hash + Eq, Value>(
    pairs: impl IntoIterator<Item = (Key, Value)>,
) -> IndexMap<Key, Vec<Value>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (key, value) in pairs {
        groups.entry(key).or_default().push(value);
    }
    groups
}

fn escapes(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let mut items = Vec::new();
    for (lane, capability, cell) in snapshot.all_cells() {
        if let Some(reason) = &cell.escape {
            let place = place(lane, Slot::Capability(capability));
            let word = cell.label().word;
            items.push(place.words(format!(", {word}: ")).quote(reason));
        }
    }
    items
}

fn narrowed(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let mut items = Vec::new();
    for lane in snapshot.lanes() {
        let mut capabilities = Vec::new();
        for (capability, cell) in snapshot.grid_cells(lane) {
            if cell.through_narrow {
                capabilities.push(Subject::Capability(&capability.name));
            }
        }
        if !capabilities.is_empty() {
            let lane = name(Subject::Lane(&lane.name));
            items.push(lane.words(" × ").then(list(capabilities)));
        }
    }
    items
}

fn fixed_values(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    expressions(snapshot, |cell| match &cell.posture {
        Posture::Fixed { value, .. } => Some(value),
        _ => None,
    })
}

fn computed(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    expressions(snapshot, |cell| cell.expression.as_ref())
}

/// "web = true on lead, worker", for each expression that `find` gives for a cell.
fn expressions(
    snapshot: &Snapshot,
    find: fn(&Cell<String>) -> Option<&String>,
) -> Vec<RichText<'_>> {
    let mut found = Vec::new();
    for (lane, capability, cell) in snapshot.all_cells() {
        let Some(expression) = find(cell) else {
            continue;
        };
        // What the lane holds may be tighter than the expression says.
        let note = if cell.through_narrow {
            ", then narrowed,"
        } else {
            ""
        };
        found.push(((capability, expression, note), Subject::Lane(lane)));
    }
    let mut items = Vec::new();
    for ((capability, expression, note), lanes) in grouped(found) {
        let start = name(Subject::Capability(capability))
            .words(" = ")
            .code(expression);
        items.push(start.words(note).words(" on ").then(list(lanes)));
    }
    items
}

fn parents(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let mut items = Vec::new();
    for lane in snapshot.live_lanes() {
        if let Some(parentage) = lane.parentage() {
            items.push(name(Subject::Lane(&lane.name)).words(": ").then(parentage));
        }
    }
    items
}

/// "fork: always holds gate, bus; sometimes holds hooks", for each lane that inherits anything.
fn inheritance(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let mut items = Vec::new();
    for lane in snapshot.live_lanes() {
        // Reversed, so that what is always held comes first.
        let mut by_presence = BTreeMap::<_, Vec<_>>::new();
        for (capability, cell) in snapshot.cells(lane) {
            if cell.posture.inherits() {
                let how_often = (Reverse(cell.presence), cell.only_from_outside);
                let names = by_presence.entry(how_often).or_default();
                names.push(Subject::Capability(&capability.name));
            }
        }
        let mut parts = Vec::new();
        for ((Reverse(presence), only_from_outside), names) in by_presence {
            let start = match presence {
                _ if only_from_outside => "only below a plugin or external lane holds ",
                Presence::Always => "always holds ",
                Presence::Sometimes => "sometimes holds ",
                Presence::Never => "never holds ",
            };
            parts.push(words(start).then(list(names)));
        }
        if let Some(parts) = RichText::join("; ", parts) {
            items.push(name(Subject::Lane(&lane.name)).words(": ").then(parts));
        }
    }
    items
}

fn sources(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let mut sources = Vec::new();
    for (lane, capability, cell) in snapshot.all_cells() {
        if let Some(from) = &cell.from {
            sources.push(((lane, from), Subject::Capability(capability)));
        }
    }
    let mut items = Vec::new();
    for ((lane, from), names) in grouped(sources) {
        let cells = name(Subject::Lane(lane)).words(" × ").then(list(names));
        items.push(cells.words(": from ").quote(from));
    }
    items
}

fn continuations(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let mut items = Vec::new();
    for lane in snapshot.live_lanes() {
        if !lane.continues().is_empty() {
            let earlier = list(lane.continues().iter().map(|other| Subject::Lane(other)));
            let lane = name(Subject::Lane(&lane.name));
            items.push(lane.words(" continues ").then(earlier));
        }
    }
    items
}

fn hosts(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let mut hosted = Vec::new();
    for lane in snapshot.live_lanes() {
        if let Some(host) = &lane.host {
            hosted.push((host, Subject::Lane(&lane.name)));
        }
    }
    let mut items = Vec::new();
    for (host, lanes) in grouped(hosted) {
        items.push(quote(host).words(": ").then(list(lanes)));
    }
    items
}

fn kinds(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    type Test = fn(&Capability<String>) -> bool;
    const KINDS: [(&str, Test); 8] = [
        ("powers: ", |field| field.effect == Some(Effect::Power)),
        ("restrictions: ", |field| {
            field.effect == Some(Effect::Restriction)
        }),
        ("neutral: ", |field| field.effect == Some(Effect::Neutral)),
        ("replaceable: ", |field| field.replaceable),
        ("flags: ", |field| field.kind == Kind::Flag),
        ("values: ", |field| field.kind == Kind::Value),
        ("with a narrow function: ", |field| field.narrow.is_some()),
        ("mutable: ", |field| field.mutable),
    ];
    let mut items = Vec::new();
    for (title, is_of_the_kind) in KINDS {
        let fields = snapshot.columns().filter(|field| is_of_the_kind(field));
        let names = fields.map(|field| name(Subject::Capability(&field.name)));
        if let Some(names) = RichText::join(", ", names) {
            items.push(words(title).then(names));
        }
    }
    items
}
