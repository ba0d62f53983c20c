//! The self-contained page.
//!
//! CSS alone shows a cell's reason. The script adds only the filters and the arrow keys. Line
//! breaks between elements are there to keep the diff of a checked-in page readable.

use std::{format, prelude::rust_2024::*};

use maud::{DOCTYPE, Markup, PreEscaped, Render, display, html};
use percent_encoding::utf8_percent_encode;

use super::issue_url::{COMPONENT, IssueLinks};
use super::outline::{Entry, Heading, Section, sections};
use super::phrase::{OneLine, Phrase, Span, Subject, words};
use super::wording::{CHECKED_AT_LOAD, Label, place};
use super::{Report, Slot, Snapshot};
use crate::{Cell, Lane};

/// Lets the browser load nothing at all.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Up to this many columns, a wide window has room for words in place of marks.
const MAX_ROOMY_COLUMNS: usize = 12;

pub(super) fn page(report: &Report) -> String {
    let Report { snapshot, links } = report;
    let name = display(OneLine(snapshot.name()));
    let sections = sections(snapshot);
    let page = html! {
        (DOCTYPE) html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { "Lane matrix: " (name) }
                style { "\n" (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { span { "Lane matrix " } (name) }
                    p { (snapshot.summary()) }
                    nav aria-label="Sections" {
                        @for section in &sections {
                            a href={ "#" (section_id(section)) } { (section.title) }
                        }
                    }
                }
                "\n"
                main {
                    (filters(snapshot))
                    (grid(snapshot, links))
                    (legend(snapshot))
                    @for it in &sections { (section(it, links)) }
                }
                script type="module" { "\n" (PreEscaped(include_str!("page.js"))) }
            }
        }
        "\n"
    };
    page.into_string()
}

fn filters(snapshot: &Snapshot) -> Markup {
    let legend = Label::legend(snapshot).into_iter();
    html! {
        form hidden role="search" autocomplete="off" {
            input type="search" name="text" aria-label="Filter by text"
                placeholder="Filter by lane, capability or reason";
            fieldset aria-label="Filter by posture" {
                @for kind in legend.filter(|kind| kind.class() == kind.word) {
                    label.(kind.word) {
                        input type="checkbox" name="posture" value=(kind.word);
                        (kind.word)
                    }
                }
            }
            output {}
        }
        "\n"
    }
}

fn grid(snapshot: &Snapshot, links: &IssueLinks) -> Markup {
    let columns = snapshot.capabilities();
    html! {
        div.grid.roomy[columns.len() <= MAX_ROOMY_COLUMNS] {
            table aria-label="Lanes by capabilities" {
                thead { tr {
                    th scope="col" { "Lane" }
                    th scope="col" { "Resume" }
                    "\n"
                    @for column in columns {
                        th scope="col" { (header(Subject::Capability(&column.name))) } "\n"
                    }
                } }
                tbody {
                    @for row in snapshot.live_lanes() {
                        tr {
                            th scope="row" {
                                (header(Subject::Lane(&row.name)))
                                @if row.is_plugin() { small { (row.tag()) } }
                            }
                            "\n"
                            @for (slot, it) in snapshot.slots(row) { (cell(row, slot, it, links)) }
                        }
                    }
                }
            }
        }
    }
}

/// A name that may wrap after an underscore, as a narrow header needs.
fn header(subject: Subject) -> Markup {
    let name = OneLine(subject.name()).to_string();
    html! {
        a.name href={ "#" (subject_id(subject)) } {
            @for part in name.split_inclusive('_') { (part) @if part.ends_with('_') { wbr; } }
        }
    }
}

/// A cell is a link to itself, and holds the panel that shows while it is focused or linked to.
fn cell(row: &Lane<String>, slot: Slot, cell: &Cell<String>, links: &IssueLinks) -> Markup {
    let kind = cell.label();
    let lane = utf8_percent_encode(&row.name, COMPONENT);
    let (id, why) = match slot {
        Slot::ResumeHandle => (format!("resume:{lane}"), row.resume()),
        Slot::Capability(name) => (
            format!("{lane}/{}", utf8_percent_encode(name, COMPONENT)),
            cell.why().unwrap_or_else(|| words(kind.meaning)),
        ),
    };
    html! {
        td class=(kind.class()) id=(id) {
            @if slot == Slot::ResumeHandle {
                a href={ "#" (id) } { (row.resume_label()) }
            } @else {
                a href={ "#" (id) } data-mark=(kind.mark) { (kind.word) }
            }
            div.why tabindex="-1" {
                b { (display(place(&row.name, slot))) } " " (badge(kind)) " "
                p { (phrase(&why, links)) }
                @if row.is_plugin() { " " small { "A plugin lane: " (CHECKED_AT_LOAD) "." } }
            }
        }
        "\n"
    }
}

fn legend(snapshot: &Snapshot) -> Markup {
    html! {
        div.legend {
            ul {
                @for kind in Label::legend(snapshot) {
                    li.(kind.class()) {
                        span.badge { (kind.mark) } " " b { (kind.word) } " " (kind.meaning)
                    }
                }
            }
            p {
                @for note in snapshot.legend_notes() { (note) " " }
                "Select a cell for its reason and its link."
            }
        }
        "\n"
    }
}

fn section(section: &Section, links: &IssueLinks) -> Markup {
    html! {
        section id=(section_id(section)) {
            h2 { (section.title) }
            @if let Some(note) = &section.note { p { (phrase(note, links)) } }
            "\n"
            div.cards { @for it in &section.entries { (entry(it, links)) } }
        }
    }
}

fn entry(entry: &Entry, links: &IssueLinks) -> Markup {
    let (id, heading) = match entry.heading {
        Heading::Subject(it) => (Some(subject_id(it)), display(OneLine(it.name())).render()),
        Heading::Issue(it) => (None, issue(it, links)),
    };
    html! {
        article id=[id] {
            h3 { (heading) } "\n"
            @for paragraph in &entry.paragraphs { p { (phrase(paragraph, links)) } "\n" }
            dl {
                @for fact in &entry.facts {
                    dt.(fact.kind.class()) { (badge(fact.kind)) }
                    dd {
                        (phrase(&fact.cells, links))
                        @if let Some(why) = &fact.why { p { (phrase(why, links)) } }
                    }
                    "\n"
                }
            }
        }
    }
}

/// It takes its colours from the posture's class on an element around it.
fn badge(kind: Label) -> Markup {
    html! { span.badge { (kind.word) } }
}

fn phrase(phrase: &Phrase, links: &IssueLinks) -> Markup {
    html! {
        @for span in &phrase.0 {
            @match span {
                Span::Words(words) => (words),
                Span::Quote(text) => (display(OneLine(text))),
                Span::Name(subject) => (subject),
                Span::Issue(it) => (issue(it, links)),
            }
        }
    }
}

fn issue(issue: &str, links: &IssueLinks) -> Markup {
    let text = display(OneLine(issue));
    html! {
        @match links.url(issue) {
            Some(url) => a href=(url) rel="noreferrer" { (text) },
            None => (text),
        }
    }
}

impl Render for Subject<'_> {
    fn render(&self) -> Markup {
        html! { a.name href={ "#" (subject_id(*self)) } { (display(OneLine(self.name()))) } }
    }
}

/// Encoding leaves no `:` or `/` in a name, so ids of different things cannot meet.
fn subject_id(subject: Subject) -> String {
    let name = utf8_percent_encode(subject.name(), COMPONENT);
    match subject {
        Subject::Lane(_) => format!("lane:{name}"),
        Subject::Capability(_) => format!("capability:{name}"),
    }
}

fn section_id(section: &Section) -> String {
    section.title.to_lowercase().replace(' ', "-")
}
