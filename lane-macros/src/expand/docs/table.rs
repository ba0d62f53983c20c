//! The module's page: a grid of lanes and capabilities, with notes below it.

use std::borrow::Cow;

use super::children::how_often;
use super::markdown::code;
use super::{field_link, lane_link, notes};
use crate::expand::Expansion;
use crate::model::{Posture, Resume};

const LEGEND: &str = "**B** bound, **C** conditional, **F** fixed, **I** inherited, **i** narrowed, \
    **O** overridable, \\- declined, **X** deferred, **!** may exceed its parent, \
    **&lt;** goes through `narrow`. \
    A lane's page gives its reasons, and the calls that assemble it.";

pub(in crate::expand) fn table(cx: &Expansion<'_>) -> String {
    let mut lanes = Vec::new();
    let mut lane_links = Vec::new();
    for (row, lane) in cx.matrix.lanes.live() {
        lanes.push((row, lane));
        lane_links.push(lane_link(cx, lane));
    }
    // The fields that are not shared, and last the resume handle, which has no column.
    let mut columns = Vec::new();
    let mut field_links = Vec::new();
    for (column, field) in cx.matrix.slots.list.iter().enumerate() {
        if !field.options.shared {
            columns.push(column);
            field_links.push(field_link(cx, field, ""));
        }
    }
    field_links.push("*resume*".to_owned());

    let entry = |lane_index: usize, field_index: usize| {
        let (row, lane) = lanes[lane_index];
        match columns.get(field_index) {
            Some(&column) => cell(cx, row, column),
            None => lane.resume.as_ref().map(handle).unwrap_or_default().into(),
        }
    };
    // The shorter side goes across, so that the table fits the page.
    let mut text = if lanes.len() <= columns.len() {
        grid(&field_links, &lane_links, &|field, lane| entry(lane, field))
    } else {
        grid(&lane_links, &field_links, &entry)
    };
    text.push_str(LEGEND);
    text.push_str("\n\n");
    for note in [notes::of_lanes(cx), notes::of_fields(cx)].concat() {
        text.extend(["- ", &note, "\n"]);
    }
    text
}

fn cell(cx: &Expansion<'_>, row: usize, column: usize) -> Cow<'static, str> {
    let Some(cell) = cx.matrix.cells[row][column] else {
        return "".into();
    };
    let Some(posture) = cx.matrix.posture(row, column) else {
        return "".into();
    };
    let mut text = Cow::from(mark(posture));
    if cell.escape.is_some() {
        text += " **!**";
    }
    if cell.through_narrow && !matches!(posture, Posture::Narrowed(_)) {
        text += " **&lt;**";
    }
    if let Posture::Fixed { value, .. } = posture {
        text.to_mut().extend([" ", &code(&value.text)]);
    } else if let Some(often) = how_often(cx, row, column) {
        text.to_mut().extend([" ", often]);
    }
    text
}

fn handle(resume: &Resume) -> String {
    match &resume.handle {
        Posture::Bound { .. } => resume.authority.name().to_owned(),
        posture => format!("{} {}", resume.authority.name(), mark(posture)),
    }
}

fn grid(
    rows: &[String],
    columns: &[String],
    cell: &dyn Fn(usize, usize) -> Cow<'static, str>,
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
            text.push_str(&cell(row, column));
        }
        text.push_str("|\n");
    }
    text + "\n"
}

fn mark(posture: &Posture) -> &'static str {
    match posture {
        Posture::Bound { .. } => "**B**",
        Posture::Conditional { .. } => "**C**",
        Posture::Fixed { .. } => "**F**",
        Posture::Inherited => "**I**",
        Posture::Narrowed(_) => "**i**",
        Posture::Overridable(_) => "**O**",
        Posture::Declined(_) => "-",
        Posture::Deferred { .. } => "**X**",
        Posture::Shared => "shared",
    }
}
