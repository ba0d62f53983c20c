//! The long sections of a document, in no particular format.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Snapshot;
use super::issue_url::issue_id;
use super::posture::{Label, waiting};
use super::rich_text::{RichText, Subject, list, paragraphs, words};
use super::wording::{SHARING, place};
use crate::{Capability, Cell, Effect, Kind, Lane, Origin, Posture};

pub(super) struct Section<'a> {
    pub(super) title: &'static str,
    /// What it says in place of entries.
    pub(super) note: Option<RichText<'a>>,
    pub(super) entries: Vec<Entry<'a>>,
}

/// A lane, a capability or an issue.
pub(super) struct Entry<'a> {
    pub(super) topic: Topic<'a>,
    pub(super) paragraphs: Vec<RichText<'a>>,
    pub(super) facts: Vec<Fact<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Topic<'a> {
    Subject(Subject<'a>),
    Issue(&'a str),
    /// The deferred work that has no issue.
    NoTicket,
}

/// Some cells that have one posture for one reason.
pub(super) struct Fact<'a> {
    pub(super) label: Label,
    pub(super) cells: RichText<'a>,
    pub(super) why: Option<RichText<'a>>,
}

/// The sections, with the short ones that call for action first.
pub(super) fn sections(snapshot: &Snapshot) -> Vec<Section<'_>> {
    let issues = issues(snapshot);
    let lanes = snapshot.lanes().iter().map(|row| lane(snapshot, row));
    let capabilities = columns(snapshot).map(|(index, column)| capability(snapshot, index, column));
    let section = |title, note, entries| Section {
        title,
        note,
        entries,
    };
    let no_issues = issues.is_empty().then(|| words("Nothing is deferred."));
    let unheld = unheld(snapshot).unwrap_or_else(|| words("Every capability is held by a lane."));
    let mut sections = vec![
        section("Deferred work", no_issues, issues),
        section("Capabilities that no lane holds", Some(unheld), vec![]),
        section("Lanes", None, lanes.collect()),
        section("Capabilities", None, capabilities.collect()),
    ];
    let shared: Vec<_> = snapshot.shared_fields().map(field).collect();
    if !shared.is_empty() {
        sections.push(section("Shared fields", Some(words(SHARING)), shared));
    }
    sections
}

/// The capabilities that no lane holds. A cell that needs its parent's does not count, since no
/// parent has one to give.
pub(super) fn unheld(snapshot: &Snapshot) -> Option<RichText<'_>> {
    let supplies = |column: &Capability<String>, cell: &Cell<String>| match &cell.posture {
        Posture::Inherited => false,
        Posture::Narrowed { .. } => column.effect == Some(Effect::Restriction),
        posture => posture.may_hold(),
    };
    let mut unheld = Vec::new();
    for (index, column) in columns(snapshot) {
        if !cells_in_column(snapshot, index).any(|(_, cell)| supplies(column, cell)) {
            unheld.push(Subject::Capability(&column.name));
        }
    }
    (!unheld.is_empty()).then(|| list(unheld))
}

/// The deferred cells and resume handles, by issue, in the order of first mention.
fn issues(snapshot: &Snapshot) -> Vec<Entry<'_>> {
    let mut by_id = IndexMap::new();
    for deferral in snapshot.deferrals() {
        // `#42` and `42` are one issue. Its heading has the spelling that comes first.
        let entry = by_id.entry(issue_id(deferral.issue)).or_insert(Entry {
            topic: match deferral.issue {
                "" => Topic::NoTicket,
                issue => Topic::Issue(issue),
            },
            paragraphs: vec![],
            facts: vec![],
        });
        entry.facts.push(Fact {
            label: Label::DEFERRED,
            cells: place(deferral.lane, deferral.slot),
            why: Some(waiting(deferral.waiting_on)),
        });
    }
    by_id.into_values().collect()
}

fn lane<'a>(snapshot: &'a Snapshot, row: &'a Lane<String>) -> Entry<'a> {
    let mut paragraphs = paragraphs(&row.docs);
    if row.origin != Origin::Builtin {
        paragraphs.push(
            words("This lane is ")
                .then(row.origin.describe())
                .words("."),
        );
    }
    if row.is_plugin() {
        paragraphs.push(snapshot.grant(row));
    }
    if let Some(options) = row.options() {
        paragraphs.push(words("Options: ").then(options).words("."));
    }
    paragraphs.push(row.resume());

    // Cells that were decided together read alike, unless their capabilities differ in these ways.
    let mut alike = IndexMap::<_, Vec<_>>::new();
    for (capability, cell) in snapshot.grid_cells(row) {
        let is_inherited_value = cell.posture.inherits() && capability.kind == Kind::Value;
        let reading = (cell, is_inherited_value, cell.merging(capability));
        alike.entry(reading).or_default().push(capability);
    }
    let mut facts = Vec::new();
    for ((cell, ..), capabilities) in alike {
        let names = capabilities
            .iter()
            .map(|capability| Subject::Capability(&capability.name));
        facts.push(Fact {
            label: cell.label(),
            cells: list(names),
            why: cell.explain(capabilities[0]),
        });
    }
    facts.sort_by_key(|fact| fact.label);
    Entry {
        topic: Topic::Subject(Subject::Lane(&row.name)),
        paragraphs,
        facts,
    }
}

fn capability<'a>(
    snapshot: &'a Snapshot,
    index: usize,
    column: &'a Capability<String>,
) -> Entry<'a> {
    let mut lanes = BTreeMap::<_, Vec<_>>::new();
    for (row, cell) in cells_in_column(snapshot, index) {
        let names = lanes.entry(cell.label()).or_default();
        names.push(Subject::Lane(&row.name));
    }
    let facts = lanes.into_iter().map(|(label, names)| Fact {
        label,
        cells: list(names),
        why: None,
    });
    Entry {
        facts: facts.collect(),
        ..field(column)
    }
}

/// A field's docs and options, which is all that there is to say of a shared one.
fn field(field: &Capability<String>) -> Entry<'_> {
    let mut paragraphs = paragraphs(&field.docs);
    paragraphs.push(words("Options: ").then(field.options()).words("."));
    Entry {
        topic: Topic::Subject(Subject::Capability(&field.name)),
        paragraphs,
        facts: vec![],
    }
}

/// The columns of the grid, each with its index among all the capabilities.
fn columns(snapshot: &Snapshot) -> impl Iterator<Item = (usize, &Capability<String>)> {
    let fields = snapshot.capabilities().iter().enumerate();
    fields.filter(|(_, field)| !field.shared)
}

/// The cells of one column, each with its lane.
fn cells_in_column(
    snapshot: &Snapshot,
    column: usize,
) -> impl Iterator<Item = (&Lane<String>, &Cell<String>)> {
    let lanes = snapshot.lanes().iter();
    lanes.filter_map(move |row| Some((row, row.cells.get(column)?)))
}
