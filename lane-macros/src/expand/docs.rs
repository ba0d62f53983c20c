//! The Markdown that rustdoc shows: the table, each lane's row, and where each setter applies.
//!
//! Editors show the same text, without the links, which only rustdoc's pass pays for. They are
//! relative URLs: the scope of an intra-doc link depends on how the author documents the module.

use std::fmt::Write;

use super::Context;
use super::markdown::{escaped, summary};
use crate::errors::list;
use crate::model::{Authority, Lane, Posture, Resume};

pub(super) const MODULE_SUMMARY: &str = "The lanes of the turn loop, and what each one holds.";

pub(super) const BUILDER: &str = "Assembles one lane. Start it with that lane's `builder()`.\n\n\
    Its type also tracks which cells are set. That is no part of the API, so do not name it.";
pub(super) const BUILD: &str = "Seals the lane's capabilities, once each cell that it sets is set.";
pub(super) const READY: &str = "Is `build` with the lane kept in the type, for a `Resolve` method.";
pub(super) const FIXTURE: &str = "For tests: a builder that asks for nothing and takes anything.";

const LEGEND: &str = "**B** bound, **C** conditional, **I** inherited, **i** inherited but narrowed, \
                      \\- declined, **X** deferred. A lane's page gives its reasons.";

/// The shorter side goes across, so that the table fits the page.
pub(super) fn table(cx: &Context<'_>) -> String {
    let matrix = cx.matrix;
    let lanes = matrix.lanes.list.iter().enumerate();
    let (live, retired): (Vec<_>, Vec<_>) = lanes.partition(|(_, it)| it.retired.is_none());
    let lane_links: Vec<_> = live.iter().map(|(_, it)| lane_link(cx, it)).collect();
    let count = matrix.slots.list.len();
    let mut slot_links: Vec<_> = (0..count)
        .map(|column| capability_link(cx, column, ""))
        .collect();
    slot_links.push("*resume*".to_owned());
    let handles: Vec<_> = live
        .iter()
        .map(|(_, it)| it.resume.as_ref().map(handle).unwrap_or_default())
        .collect();
    let cell = |lane: usize, column: usize| {
        if column == count {
            &handles[lane]
        } else {
            matrix.posture(live[lane].0, column).map_or("", letter)
        }
    };
    let mut text = if live.len() <= count {
        grid(&slot_links, &lane_links, &|row, column| cell(column, row))
    } else {
        grid(&lane_links, &slot_links, &cell)
    };
    text.push_str(LEGEND);
    if !retired.is_empty() {
        let links: Vec<_> = retired.iter().map(|(_, it)| lane_link(cx, it)).collect();
        let _ = write!(text, " Retired: {}.", links.join(", "));
    }
    text
}

fn handle(resume: &Resume) -> String {
    match &resume.handle {
        Posture::Bound => resume.authority.name().to_owned(),
        posture => format!("{} {}", resume.authority.name(), letter(posture)),
    }
}

fn grid<'a>(rows: &[String], columns: &[String], cell: &dyn Fn(usize, usize) -> &'a str) -> String {
    let mut text = format!(
        "| | {} |\n|-|{}\n",
        columns.join(" | "),
        ":-:|".repeat(columns.len())
    );
    for (row, name) in rows.iter().enumerate() {
        text.push('|');
        text.push_str(name);
        for column in 0..columns.len() {
            text.push('|');
            text.push_str(cell(row, column));
        }
        text.push_str("|\n");
    }
    text + "\n"
}

pub(super) fn lane(cx: &Context<'_>, row: usize) -> String {
    let lane = &cx.matrix.lanes.list[row];
    let mut text = match summary(&lane.docs) {
        summary if summary.is_empty() => format!("The lane `{}`.", lane.name),
        summary => summary,
    };
    if let Some(reason) = &lane.retired {
        return format!("{text}\n\n**Retired:** {}", escaped(&reason.value));
    }
    text.push_str("\n\n|Capability|Posture|Why or when|\n|-|-|-|\n");
    let rests: Vec<_> = lane
        .decisions
        .iter()
        .map(|it| it.posture.as_ref().map(describe))
        .collect();
    for (column, cell) in cx.matrix.cells[row].iter().enumerate() {
        if let Some(Some(rest)) = cell.map(|decision| &rests[decision]) {
            text.extend(["|", &capability_link(cx, column, "../"), rest]);
        }
    }
    if let Some(resume) = &lane.resume {
        text.extend([
            "|*resume:* `",
            resume.authority.name(),
            "`",
            &describe(&resume.handle),
        ]);
    }
    text
}

/// The last two cells of a row on a lane's page.
fn describe(posture: &Posture) -> String {
    let detail = match posture {
        Posture::Bound | Posture::Inherited => String::new(),
        Posture::Conditional(when) => format!("when {}", escaped(&when.value)),
        Posture::Narrowed(reason) => format!("narrowed: {}", escaped(&reason.value)),
        Posture::Declined(reason) => escaped(&reason.value),
        Posture::Deferred { issue, waiting_on } => {
            format!(
                "{}, waiting on {}",
                escaped(&issue.value),
                escaped(&waiting_on.value)
            )
        }
    };
    format!("|{}|{detail}|\n", posture.word())
}

pub(super) fn start(lane: &Lane) -> &'static str {
    if lane.inherits {
        "Starts assembling this lane from what its parent holds. It keeps no borrow of `parent`."
    } else {
        "Starts assembling this lane."
    }
}

/// For the plain setter, and for the `maybe_` one if any lane may call it.
pub(super) fn setters(cx: &Context<'_>, column: usize) -> (String, Option<String>) {
    let lanes = cx.matrix.lanes.list.iter().enumerate();
    let cells = lanes.filter_map(|(row, lane)| Some((lane, cx.matrix.posture(row, column)?)));
    let (link, about) = (
        capability_link(cx, column, ""),
        summary(&cx.matrix.slots.list[column].docs),
    );
    applies(&link, &about, cells)
}

pub(super) fn resume_setters(cx: &Context<'_>, authority: Authority) -> (String, Option<String>) {
    let live = cx.matrix.lanes.live();
    let cells = live.filter_map(|lane| {
        let resume = lane
            .resume
            .as_ref()
            .filter(|it| it.authority == authority)?;
        Some((lane, &resume.handle))
    });
    applies(
        &format!("the `{}` resume handle", authority.name()),
        "",
        cells,
    )
}

fn applies<'a>(
    what: &str,
    about: &str,
    cells: impl Iterator<Item = (&'a Lane, &'a Posture)>,
) -> (String, Option<String>) {
    let (mut bound, mut conditional) = (Vec::new(), Vec::new());
    for (lane, posture) in cells {
        match posture {
            Posture::Bound => bound.push(lane.name.as_str()),
            Posture::Conditional(_) | Posture::Narrowed(_) => conditional.push(lane.name.as_str()),
            _ => {}
        }
    }
    let (always, at_times) = (list(&bound, "and"), list(&conditional, "and"));
    let lanes = match (bound.is_empty(), conditional.is_empty()) {
        (true, true) => "Every lane refuses it.".to_owned(),
        (false, true) => format!("Required on {always}."),
        (true, false) => format!("This or its `maybe_` twin is required on {at_times}."),
        (false, false) => {
            format!("Required on {always}. This or its `maybe_` twin is required on {at_times}.")
        }
    };
    let maybe = (!conditional.is_empty())
        .then(|| format!("Sets {what}, or goes without it.\n\nAllowed on {at_times}."));
    (format!("Sets {what}. {about}\n\n{lanes}"), maybe)
}

fn letter(posture: &Posture) -> &'static str {
    match posture {
        Posture::Bound => "**B**",
        Posture::Conditional(_) => "**C**",
        Posture::Inherited => "**I**",
        Posture::Narrowed(_) => "**i**",
        Posture::Declined(_) => "-",
        Posture::Deferred { .. } => "**X**",
    }
}

fn lane_link(cx: &Context<'_>, lane: &Lane) -> String {
    let name = &lane.name;
    if cx.settings.documenting {
        format!(
            "<a href=\"{}/struct.{name}.html\">{name}</a>",
            cx.lanes_module
        )
    } else {
        name.to_string()
    }
}

fn capability_link(cx: &Context<'_>, column: usize, up: &str) -> String {
    let (slots, name) = (
        &cx.matrix.slots.header.name,
        &cx.matrix.slots.list[column].name,
    );
    if cx.settings.documenting {
        format!("<a href=\"{up}struct.{slots}.html#structfield.{name}\">`{name}`</a>")
    } else {
        ["`", name.as_str(), "`"].concat()
    }
}
