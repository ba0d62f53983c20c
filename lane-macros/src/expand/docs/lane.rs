//! A lane's page: the calls that assemble it, and each cell with its reason.

use std::fmt::Write;

use super::markdown::{code, escaped, summary};
use crate::errors::list;
use crate::expand::Context;
use crate::model::{Kind, Lane, Posture, Presence};

pub(in crate::expand) fn lane(cx: &Context<'_>, row: usize) -> String {
    let lane = &cx.matrix.lanes.list[row];
    let mut text = match summary(&lane.docs) {
        summary if summary.is_empty() => format!("The lane `{}`.", lane.name),
        summary => summary,
    };
    if let Some(reason) = &lane.retired {
        return format!("{text}\n\n**Retired:** {}", escaped(&reason.value));
    }
    text.push_str("\n\n");
    if let Some(host) = &lane.host {
        let _ = write!(text, "`{host}` assembles it. ");
    }
    if lane.is_child {
        let _ = write!(text, "It is started by {}. ", started_by(cx, lane));
    }
    let continued = lane.resume.iter().flat_map(|it| &it.continues.rows);
    let continued: Vec<_> = continued
        .map(|&it| cx.matrix.lanes.list[it].name.as_str())
        .collect();
    if !continued.is_empty() {
        let _ = write!(
            text,
            "It may take over the records of {}.",
            list(&continued, "and")
        );
    }
    calls(cx, row, &mut text);
    cells(cx, row, &mut text);
    text
}

pub(super) fn started_by(cx: &Context<'_>, lane: &Lane) -> String {
    let Some(parents) = &lane.parents else {
        return "any lane".to_owned();
    };
    let rows = parents.lanes.rows.iter();
    let mut names: Vec<_> = rows
        .map(|&it| format!("`{}`", cx.matrix.lanes.list[it].name))
        .collect();
    names.extend(
        parents
            .plugins
            .then(|| "any plugin or external lane".to_owned()),
    );
    let depth = parents
        .max_depth
        .map(|most| format!(", to a depth of {most}"));
    names.join(" or ") + &depth.unwrap_or_default()
}

/// What the lane's `#[parents]` tell of an inherited slot or flag.
pub(super) fn how_often(cx: &Context<'_>, row: usize, column: usize) -> Option<&'static str> {
    let matrix = cx.matrix;
    matrix.lanes.list[row].parents.as_ref()?;
    let is_told =
        matrix.posture(row, column)?.inherits() && matrix.slots.list[column].kind != Kind::Value;
    is_told.then_some(match matrix.cells[row][column]?.presence {
        Presence::Always => "always",
        Presence::Sometimes => "sometimes",
        Presence::Never => "never",
    })
}

fn calls(cx: &Context<'_>, row: usize, text: &mut String) {
    let lane = &cx.matrix.lanes.list[row];
    let start = match (&lane.parents, lane.is_child) {
        (Some(_), _) => "(&parent)?",
        (None, true) => "(&parent)",
        (None, false) => "()",
    };
    text.extend([
        "\n\n```text\n",
        lane.name.as_str(),
        "::builder",
        start,
        "\n",
    ]);
    let mut call = |name: &str, takes_a_value: bool, posture: &Posture| {
        let (value, maybe) = if takes_a_value {
            ("(value)", "(option)")
        } else {
            ("()", "(bool)")
        };
        match posture {
            Posture::Bound { .. } => text.extend(["    .", name, value, "\n"]),
            Posture::Conditional(_) | Posture::Narrowed(_) => {
                text.extend(["    .", name, value, "  // or .maybe_", name, maybe, "\n"]);
            }
            Posture::Overridable(_) => {
                text.extend([
                    "    .",
                    name,
                    value,
                    "  // or .maybe_",
                    name,
                    maybe,
                    ", or neither\n",
                ]);
            }
            _ => {}
        }
    };
    for (_, capability, posture) in cx.matrix.row(row) {
        call(
            capability.name.as_str(),
            capability.kind != Kind::Flag,
            posture,
        );
    }
    if let Some(resume) = &lane.resume {
        let has_payload = cx
            .handle(resume.authority)
            .is_some_and(|it| it.payload.is_some());
        call(
            resume.authority.setter(),
            has_payload || cx.generics.has_lane_parameter(),
            &resume.handle,
        );
    }
    text.push_str("    .build()\n```\n\nIt refuses every other setter.\n\n");
}

fn cells(cx: &Context<'_>, row: usize, text: &mut String) {
    let lane = &cx.matrix.lanes.list[row];
    text.push_str("|Capability|Posture|Why or when|\n|-|-|-|\n");
    let postures = lane.decisions.iter().map(|it| it.posture.as_ref());
    let described: Vec<_> = postures
        .map(|it| it.map(describe).unwrap_or_default())
        .collect();
    for (column, cell) in cx.matrix.cells[row].iter().enumerate() {
        let Some(cell) = cell else { continue };
        let (word, detail) = &described[cell.decision];
        text.extend(["|`", cx.matrix.slots.list[column].name.as_str(), "`|", word]);
        if let Some(often) = how_often(cx, row, column) {
            text.extend([", ", often, " held"]);
        }
        text.extend(["|", detail]);
        if let Some((_, reason)) = cell.escape.map(|it| &lane.escapes[it]) {
            text.extend([
                "<br>**It may exceed its parent:** ",
                &escaped(&reason.value),
            ]);
        }
        text.push_str("|\n");
    }
    if let Some(resume) = &lane.resume {
        let (word, detail) = describe(&resume.handle);
        text.extend([
            "|*resume:* `",
            resume.authority.name(),
            "`|",
            &word,
            "|",
            &detail,
            "|\n",
        ]);
    }
}

/// The last two columns of a row.
fn describe(posture: &Posture) -> (String, String) {
    let [first, second] = posture
        .texts()
        .map(|it| it.map(|it| escaped(&it.value)).unwrap_or_default());
    let word = posture.word().to_owned();
    match posture {
        Posture::Bound { from: Some(_) } => (word, format!("from {first}")),
        Posture::Conditional(_) => (word, format!("when {first}")),
        Posture::Fixed { value, .. } => (format!("fixed to {}", code(&value.text)), first),
        Posture::Deferred { .. } => (word, format!("{first}, waiting on {second}")),
        _ => (word, first),
    }
}
