//! The short lists below a grid: what a reviewer should see at a glance, and no mark can show.

use std::{cmp::Reverse, hash::Hash};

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
    let escapes = snapshot.all_cells().filter_map(|(lane, capability, cell)| {
        let reason = cell.escape.as_ref()?;
        let place = place(lane, Slot::Capability(capability));
        let word = cell.label().word;
        Some(place.words(format!(", {word}: ")).quote(reason))
    });
    escapes.collect()
}

fn narrowed(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let cells = snapshot
        .all_cells()
        .filter(|(_, _, cell)| cell.through_narrow);
    let by_lane =
        grouped(cells.map(|(lane, capability, _)| (lane, Subject::Capability(capability))));
    let items = by_lane.into_iter().map(|(lane, capabilities)| {
        name(Subject::Lane(lane))
            .words(" × ")
            .then(list(capabilities))
    });
    items.collect()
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
    let found = snapshot.all_cells().filter_map(|(lane, capability, cell)| {
        // What the lane holds may be tighter than the expression says.
        let note = if cell.through_narrow {
            ", then narrowed,"
        } else {
            ""
        };
        Some(((capability, find(cell)?, note), Subject::Lane(lane)))
    });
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
    let items = snapshot.live_lanes().filter_map(|lane| {
        let parentage = lane.parentage()?;
        Some(name(Subject::Lane(&lane.name)).words(": ").then(parentage))
    });
    items.collect()
}

fn inheritance(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let items = snapshot.live_lanes().filter_map(|lane| {
        let inherited = snapshot
            .cells(lane)
            .filter(|(_, cell)| cell.posture.inherits());
        let mut by_presence = grouped(inherited.map(|(capability, cell)| {
            let how_often = (Reverse(cell.presence), cell.only_from_outside);
            (how_often, Subject::Capability(&capability.name))
        }));
        by_presence.sort_keys();
        let parts = by_presence.into_iter().map(|(how_often, names)| {
            let start = match how_often {
                (_, true) => "only below a plugin or external lane holds ",
                (Reverse(Presence::Always), _) => "always holds ",
                (Reverse(Presence::Sometimes), _) => "sometimes holds ",
                (Reverse(Presence::Never), _) => "never holds ",
            };
            words(start).then(list(names))
        });
        let parts = RichText::join("; ", parts)?;
        Some(name(Subject::Lane(&lane.name)).words(": ").then(parts))
    });
    items.collect()
}

fn sources(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let sources = snapshot.all_cells().filter_map(|(lane, capability, cell)| {
        Some(((lane, cell.from.as_ref()?), Subject::Capability(capability)))
    });
    let items = grouped(sources).into_iter().map(|((lane, from), names)| {
        let cells = name(Subject::Lane(lane)).words(" × ").then(list(names));
        cells.words(": from ").quote(from)
    });
    items.collect()
}

fn continuations(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let lanes = snapshot
        .live_lanes()
        .filter(|it| !it.continues().is_empty());
    let items = lanes.map(|lane| {
        let earlier = list(lane.continues().iter().map(|it| Subject::Lane(it)));
        name(Subject::Lane(&lane.name))
            .words(" continues ")
            .then(earlier)
    });
    items.collect()
}

fn hosts(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let lanes = snapshot.live_lanes();
    let hosted = lanes.filter_map(|it| Some((it.host.as_ref()?, Subject::Lane(&it.name))));
    let hosts = grouped(hosted).into_iter();
    hosts
        .map(|(host, lanes)| quote(host).words(": ").then(list(lanes)))
        .collect()
}

fn kinds(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    type Test = fn(&Capability<String>) -> bool;
    const KINDS: [(&str, Test); 8] = [
        ("powers: ", |it| it.effect == Some(Effect::Power)),
        ("restrictions: ", |it| {
            it.effect == Some(Effect::Restriction)
        }),
        ("neutral: ", |field| field.effect == Some(Effect::Neutral)),
        ("replaceable: ", |field| field.replaceable),
        ("flags: ", |it| it.kind == Kind::Flag),
        ("values: ", |it| it.kind == Kind::Value),
        ("with a narrow function: ", |it| it.narrow.is_some()),
        ("mutable: ", |it| it.mutable),
    ];
    let items = KINDS.into_iter().filter_map(|(title, is_one)| {
        let capabilities = snapshot.columns().filter(|field| is_one(field));
        let names = capabilities.map(|it| name(Subject::Capability(&it.name)));
        Some(words(title).then(RichText::join(", ", names)?))
    });
    items.collect()
}
