//! The Markdown that rustdoc shows: the table, each lane's row, and where each setter applies.
//!
//! Links are relative URLs. Intra-doc links would be resolved in a scope that depends on how the
//! author documents the module, and would warn about private items.

use std::fmt::Write;

use super::Context;
use crate::model::{Authority, Lane, Posture};

pub(super) const MODULE_SUMMARY: &str = "The lanes of the turn loop, and what each one holds.";

const LEGEND: &str = "**B** bound, **C** conditional, **I** inherited, **N** inherited but narrowed, \
                      · declined, **X** deferred. A lane's page gives its reasons.";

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
    let cell = |lane: usize, column: usize| match live[lane] {
        (_, lane) if column == count => lane.resume.as_ref().map_or("", |it| it.authority.name()),
        (row, _) => matrix.posture(row, column).map_or("", letter),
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

fn grid(
    rows: &[String],
    columns: &[String],
    cell: &dyn Fn(usize, usize) -> &'static str,
) -> String {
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

pub(super) fn setter(cx: &Context<'_>, column: usize) -> String {
    let lanes = cx.matrix.lanes.list.iter().enumerate();
    let cells = lanes.filter_map(|(row, lane)| Some((lane, cx.matrix.posture(row, column)?)));
    let about = summary(&cx.matrix.slots.list[column].docs);
    format!(
        "Sets {}. {about}{}",
        capability_link(cx, column, ""),
        applies(cells)
    )
}

pub(super) fn resume_setter(cx: &Context<'_>, authority: Authority) -> String {
    let live = cx
        .matrix
        .lanes
        .list
        .iter()
        .filter(|it| it.retired.is_none());
    let cells = live.filter_map(|lane| {
        let resume = lane
            .resume
            .as_ref()
            .filter(|it| it.authority == authority)?;
        Some((lane, &resume.handle))
    });
    format!(
        "Gives the lane its `{}` resume handle.{}",
        authority.name(),
        applies(cells)
    )
}

fn applies<'a>(cells: impl Iterator<Item = (&'a Lane, &'a Posture)>) -> String {
    let (mut bound, mut conditional) = (String::new(), String::new());
    for (lane, posture) in cells {
        let list = match posture {
            Posture::Bound => &mut bound,
            Posture::Conditional(_) | Posture::Narrowed(_) => &mut conditional,
            _ => continue,
        };
        list.push_str(if list.is_empty() { "`" } else { "`, `" });
        list.push_str(lane.name.as_str());
    }
    let plain = format!("\n\nThe plain setter is required on {bound}`.");
    let either = format!("\n\nThe plain or the `maybe_` setter is required on {conditional}`.");
    match (bound.is_empty(), conditional.is_empty()) {
        (true, true) => "\n\nEvery lane refuses it.".to_owned(),
        (false, true) => plain,
        (true, false) => either,
        (false, false) => plain + &either,
    }
}

fn letter(posture: &Posture) -> &'static str {
    match posture {
        Posture::Bound => "**B**",
        Posture::Conditional(_) => "**C**",
        Posture::Inherited => "**I**",
        Posture::Narrowed(_) => "**N**",
        Posture::Declined(_) => "·",
        Posture::Deferred { .. } => "**X**",
    }
}

fn lane_link(cx: &Context<'_>, lane: &Lane) -> String {
    format!("[`{0}`]({1}/struct.{0}.html)", lane.name, cx.lanes_module)
}

fn capability_link(cx: &Context<'_>, column: usize, up: &str) -> String {
    let (slots, name) = (
        cx.matrix.slots.header.name.as_str(),
        cx.matrix.slots.list[column].name.as_str(),
    );
    [
        "[`",
        name,
        "`](",
        up,
        "struct.",
        slots,
        ".html#structfield.",
        name,
        ")",
    ]
    .concat()
}

/// A doc comment's first paragraph. Only its code spans stay Markdown: links would lose their scope.
fn summary(docs: &str) -> String {
    let paragraph = docs.split("\n\n").next().unwrap_or_default();
    let pieces: Vec<_> = paragraph.split('`').collect();
    if pieces.len().is_multiple_of(2) || paragraph.contains("``") {
        return escaped(paragraph);
    }
    let piece = |(index, piece): (usize, &&str)| {
        if index % 2 == 0 {
            escaped(piece)
        } else {
            format!("`{}`", piece.replace('\n', " "))
        }
    };
    pieces.iter().enumerate().map(piece).collect()
}

/// The author's text on one line, with no character that Markdown or HTML would act on.
fn escaped(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            'a'..='z' | ' ' | ',' => line.push(c),
            _ if c.is_whitespace() => line.push(' '),
            _ if c.is_control() => line.push(char::REPLACEMENT_CHARACTER),
            _ if c.is_ascii_punctuation() => line.extend(['\\', c]),
            _ => line.push(c),
        }
    }
    line
}
