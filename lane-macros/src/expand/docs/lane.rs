//! A lane's page: the calls that assemble it, and each cell with its reason.

use std::fmt::Write;

use super::children::{comparison, how_often};
use super::markdown::{code, escaped, summary};
use crate::expand::Expansion;
use crate::expand::first_state::{Duty, duty, site_duty};
use crate::model::{Kind, Posture};

pub(in crate::expand) fn lane(cx: &Expansion<'_>, row: usize) -> String {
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
    text.push_str(&comparison(cx, row).unwrap_or_default());
    calls(cx, row, &mut text);
    cells(cx, row, &mut text);
    text
}

fn calls(cx: &Expansion<'_>, row: usize, text: &mut String) {
    let lane = &cx.matrix.lanes.list[row];
    let arguments = match (cx.matrix.needs_context(lane), lane.takes_parent) {
        (true, true) => "(context, &parent)",
        (true, false) => "(context)",
        (false, true) => "(&parent)",
        (false, false) => "()",
    };
    let may_fail = if lane.can_refuse_a_parent() { "?" } else { "" };
    text.extend([
        "\n\n```text\n",
        lane.name.as_written(),
        "::builder",
        arguments,
        may_fail,
        "\n",
    ]);
    let mut call = |setter: &str, takes_a_value: bool, duty: Duty| {
        let (value, maybe) = if takes_a_value {
            ("(value)", "(option)")
        } else {
            ("()", "(bool)")
        };
        let name = setter.trim_start_matches("r#");
        match duty {
            Duty::Set => text.extend(["    .", setter, value, "\n"]),
            Duty::Answer => {
                text.extend(["    .", setter, value, "  // or .maybe_", name, maybe, "\n"]);
            }
            Duty::MaySet => {
                text.extend([
                    "    .",
                    setter,
                    value,
                    "  // or .maybe_",
                    name,
                    maybe,
                    ", or neither\n",
                ]);
            }
            Duty::None => {}
        }
    };
    for (_, capability, posture) in cx.matrix.row(row) {
        let duty = site_duty(lane, capability, posture);
        call(
            capability.name.as_written(),
            capability.kind != Kind::Flag,
            duty,
        );
    }
    if let Some(resume) = &lane.resume {
        let authority = resume.authority;
        call(
            authority.setter(),
            cx.takes_a_handle(authority),
            duty(&resume.handle),
        );
    }
    text.push_str("    .build()\n```\n\nIt refuses every other setter.\n\n");
}

fn cells(cx: &Expansion<'_>, row: usize, text: &mut String) {
    let lane = &cx.matrix.lanes.list[row];
    text.push_str("|Capability|Posture|Why or when|\n|-|-|-|\n");
    let postures = lane.decisions.iter().map(|it| it.posture.as_ref());
    let described: Vec<_> = postures
        .map(|it| it.map(describe).unwrap_or_default())
        .collect();
    for (column, cell) in cx.matrix.cells[row].iter().enumerate() {
        let capability = &cx.matrix.slots.list[column];
        // The module's page lists the shared fields once.
        let Some(cell) = cell.filter(|_| !capability.options.shared) else {
            continue;
        };
        let (word, detail) = &described[cell.decision];
        text.extend(["|`", capability.name.as_str(), "`|", word]);
        if let Some(often) = how_often(cx, row, column) {
            text.extend([", held ", often]);
        }
        if let Some(narrow) = capability
            .options
            .narrow
            .as_ref()
            .filter(|_| cell.through_narrow)
        {
            text.extend([", through ", &code(&narrow.text), " with its parent's"]);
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
        Posture::Conditional { value: None, .. } => (word, format!("when {first}")),
        Posture::Conditional {
            value: Some(value), ..
        } => (
            format!("{word}, from {}", code(&value.text)),
            format!("when {first}"),
        ),
        Posture::Fixed { value, .. } => (format!("fixed to {}", code(&value.text)), first),
        Posture::Deferred { issue: None, .. } => (word, format!("waiting on {second}")),
        Posture::Deferred { .. } => (word, format!("{first}, waiting on {second}")),
        _ => (word, first),
    }
}
