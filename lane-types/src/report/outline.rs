//! What a document says below its grid, in no particular format.

use std::collections::BTreeMap;
use std::{prelude::rust_2024::*, vec};

use indexmap::IndexMap;

use super::Snapshot;
use super::phrase::{Phrase, Subject, list, paragraphs, words};
use super::wording::{Label, place, waiting};
use crate::{Capability, Cell, Lane, Origin, Posture};

pub(super) struct Section<'a> {
    pub(super) title: &'static str,
    /// What it says in place of entries.
    pub(super) note: Option<Phrase<'a>>,
    pub(super) entries: Vec<Entry<'a>>,
}

/// A lane, a capability or an issue.
pub(super) struct Entry<'a> {
    pub(super) heading: Heading<'a>,
    pub(super) paragraphs: Vec<Phrase<'a>>,
    pub(super) facts: Vec<Fact<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Heading<'a> {
    Subject(Subject<'a>),
    Issue(&'a str),
}

/// Some cells that have one posture for one reason.
pub(super) struct Fact<'a> {
    pub(super) kind: Label,
    pub(super) cells: Phrase<'a>,
    pub(super) why: Option<Phrase<'a>>,
}

/// The sections, with the short ones that call for action first.
pub(super) fn sections(snapshot: &Snapshot) -> [Section<'_>; 4] {
    let issues = issues(snapshot);
    let lanes = snapshot.lanes().iter().map(|row| lane(snapshot, row));
    let columns = snapshot.capabilities().iter().enumerate();
    let capabilities = columns.map(|(index, column)| capability(snapshot, index, column));
    let section = |title, note, entries| Section {
        title,
        note,
        entries,
    };
    let no_issues = issues.is_empty().then(|| words("Nothing is deferred."));
    let unheld = unheld(snapshot).unwrap_or_else(|| words("Every capability is held by a lane."));
    [
        section("Deferred work", no_issues, issues),
        section("Capabilities that no lane holds", Some(unheld), vec![]),
        section("Lanes", None, lanes.collect()),
        section("Capabilities", None, capabilities.collect()),
    ]
}

/// The capabilities that no lane holds. Inheriting one does not count: no parent has it to give.
pub(super) fn unheld(snapshot: &Snapshot) -> Option<Phrase<'_>> {
    let supplies = |cell: &Cell<String>| cell.posture.may_hold() && !cell.posture.inherits();
    let columns = snapshot.capabilities().iter().enumerate();
    let mut unheld = columns
        .filter(|(index, _)| !down(snapshot, *index).any(|(_, cell)| supplies(cell)))
        .map(|(_, column)| Subject::Capability(&column.name))
        .peekable();
    unheld.peek().is_some().then(|| list(unheld))
}

/// The deferred cells and resume handles, by issue, in the order of first mention.
fn issues(snapshot: &Snapshot) -> Vec<Entry<'_>> {
    let mut issues = IndexMap::<_, Vec<_>>::new();
    for deferral in snapshot.deferrals() {
        issues.entry(deferral.issue).or_default().push(Fact {
            kind: Label::of(&Posture::Deferred {
                issue: (),
                waiting_on: (),
            }),
            cells: place(deferral.lane, deferral.slot),
            why: Some(waiting(deferral.waiting_on)),
        });
    }
    let entries = issues.into_iter().map(|(issue, facts)| Entry {
        heading: Heading::Issue(issue),
        paragraphs: vec![],
        facts,
    });
    entries.collect()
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
    paragraphs.push(row.resume());

    let mut decisions = IndexMap::<_, Vec<_>>::new();
    for (name, cell) in snapshot.cells(row) {
        let names = decisions.entry(cell).or_default();
        names.push(Subject::Capability(name));
    }
    decisions.sort_by_key(|cell, _| cell.label());
    let facts = decisions.into_iter().map(|(cell, names)| Fact {
        kind: cell.label(),
        cells: list(names),
        why: cell.why(),
    });
    Entry {
        heading: Heading::Subject(Subject::Lane(&row.name)),
        paragraphs,
        facts: facts.collect(),
    }
}

fn capability<'a>(
    snapshot: &'a Snapshot,
    index: usize,
    column: &'a Capability<String>,
) -> Entry<'a> {
    let mut paragraphs = paragraphs(&column.docs);
    paragraphs.push(words("Options: ").then(column.options()).words("."));

    let mut lanes = BTreeMap::<_, Vec<_>>::new();
    for (row, cell) in down(snapshot, index) {
        let names = lanes.entry(cell.label()).or_default();
        names.push(Subject::Lane(&row.name));
    }
    let facts = lanes.into_iter().map(|(kind, names)| Fact {
        kind,
        cells: list(names),
        why: None,
    });
    Entry {
        heading: Heading::Subject(Subject::Capability(&column.name)),
        paragraphs,
        facts: facts.collect(),
    }
}

/// The cells of one column, each with its lane.
fn down(
    snapshot: &Snapshot,
    column: usize,
) -> impl Iterator<Item = (&Lane<String>, &Cell<String>)> {
    let lanes = snapshot.lanes().iter();
    lanes.filter_map(move |row| Some((row, row.cells.get(column)?)))
}
