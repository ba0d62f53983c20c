//! The short lists below a grid: what a reviewer should see at a glance, and no mark can show.

use std::hash::Hash;

use indexmap::IndexMap;

use super::posture::how_often;
use super::rich_text::{RichText, Subject, list, name, quote, words};
use super::wording::{place, starters};
use super::{Slot, Snapshot};
use crate::{Capability, Effect, Kind, Posture};

/// A title and its items.
pub(super) type List<'a> = (&'static str, Vec<RichText<'a>>);

/// Each list that has something to say, with its title.
pub(super) fn overview(snapshot: &Snapshot) -> Vec<List<'_>> {
    let mut lists = vec![
        ("Escapes", escapes(snapshot)),
        ("Fixed values", fixed_values(snapshot)),
        ("Who can start whom", parents(snapshot)),
        ("What children inherit", inheritance(snapshot)),
        ("Where sites get values", sources(snapshot)),
        ("Records taken over", continuations(snapshot)),
        ("Hosts", hosts(snapshot)),
        ("Kinds of capability", kinds(snapshot)),
    ];
    lists.retain(|(_, items)| !items.is_empty());
    lists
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

fn fixed_values(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let fixed = snapshot
        .all_cells()
        .filter_map(|(lane, capability, cell)| match &cell.posture {
            Posture::Fixed { value, .. } => Some(((capability, value), Subject::Lane(lane))),
            _ => None,
        });
    let items = grouped(fixed)
        .into_iter()
        .map(|((capability, value), lanes)| {
            let value = name(Subject::Capability(capability))
                .words(" = ")
                .code(value);
            value.words(" on ").then(list(lanes))
        });
    items.collect()
}

fn parents(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let children = snapshot.live_lanes().filter(|lane| lane.is_child());
    let items = children.map(|lane| {
        name(Subject::Lane(&lane.name))
            .words(": ")
            .then(starters(lane.parents.as_ref()))
    });
    items.collect()
}

fn inheritance(snapshot: &Snapshot) -> Vec<RichText<'_>> {
    let items = snapshot.live_lanes().filter_map(|lane| {
        let inherited = snapshot.cells(lane).filter(|it| it.1.posture.inherits());
        let mut by_presence =
            grouped(inherited.map(|(it, cell)| (cell.presence, Subject::Capability(&it.name))));
        by_presence.sort_by(|a, _, b, _| b.cmp(a));
        let parts = by_presence.into_iter().map(|(presence, names)| {
            words(how_often(presence))
                .words(" holds ")
                .then(list(names))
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
    const KINDS: [(&str, Test); 6] = [
        ("powers: ", |it| it.effect == Some(Effect::Power)),
        ("restrictions: ", |it| {
            it.effect == Some(Effect::Restriction)
        }),
        ("flags: ", |it| it.kind == Kind::Flag),
        ("values: ", |it| it.kind == Kind::Value),
        ("with a narrow function: ", |it| it.narrow.is_some()),
        ("mutable: ", |it| it.mutable),
    ];
    let items = KINDS.into_iter().filter_map(|(title, is_one)| {
        let capabilities = snapshot.capabilities().iter().filter(|it| is_one(it));
        let names = capabilities.map(|it| name(Subject::Capability(&it.name)));
        Some(words(title).then(RichText::join(", ", names)?))
    });
    items.collect()
}
