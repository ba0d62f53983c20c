//! A lane's page: its doc comment, the calls that assemble it, and each cell with its reason.

use std::fmt::Write;

use proc_macro2::TokenStream;

use super::children::{comparison, how_often};
use super::markdown::{self, code, escaped};
use super::{Calls, comment, field_link};
use crate::expand::Expansion;
use crate::model::{Posture, Text};

/// Each lane's doc attributes, in the order of the declaration.
pub(in crate::expand) fn lanes(cx: &Expansion<'_>) -> Vec<TokenStream> {
    let calls = Calls::new(cx);
    let mut field_links = Vec::new();
    for capability in &cx.matrix.slots.list {
        field_links.push(field_link(cx, capability, "../"));
    }

    let mut pages = Vec::new();
    for (row, lane) in cx.matrix.lanes.list.iter().enumerate() {
        let mut text = "\n\n".to_owned();
        if let Some(reason) = &lane.retired {
            text.extend(["**Retired:** ", &escaped(&reason.value)]);
        } else {
            text.push_str("# Assembling it\n\n");
            if let Some(host) = &lane.host {
                let _ = write!(text, "`{host}` assembles it.\n\n");
            }
            calls.of_lane(row, &mut text);
            text.push_str("Any other setter is a build error.\n\n# What it holds\n\n");
            if let Some(comparison) = comparison(cx, row) {
                text.extend([&comparison, "\n\n"]);
            }
            cells(cx, row, &field_links, &mut text);
        }
        let mut attributes = comment::attribute(cx, lane);
        attributes.extend(markdown::attribute(&text));
        pages.push(attributes);
    }
    pages
}

fn cells(cx: &Expansion<'_>, row: usize, field_links: &[String], text: &mut String) {
    let lane = &cx.matrix.lanes.list[row];
    // Many cells share a decision, so each is put into words once.
    let mut descriptions = Vec::new();
    for decision in &lane.decisions {
        descriptions.push(decision.posture.as_ref().map(describe).unwrap_or_default());
    }

    text.push_str("|Capability|Posture|Why or when|\n|-|-|-|\n");
    for (column, cell) in cx.matrix.cells[row].iter().enumerate() {
        let options = &cx.matrix.slots.list[column].options;
        // The module's page lists the shared fields once.
        let Some(cell) = cell.filter(|_| !options.shared) else {
            continue;
        };
        let Description { posture, why } = &descriptions[cell.decision];
        text.extend(["|", &field_links[column], "|", posture]);
        if let Some(often) = how_often(cx, row, column) {
            text.extend([", held ", often]);
        }
        if cell.through_narrow
            && let Some(narrow) = &options.narrow
        {
            text.extend([", through ", &code(&narrow.text), " with its parent's"]);
        }
        text.extend(["|", why]);
        if let Some(escape) = cell.escape {
            let (_, reason) = &lane.escapes[escape];
            text.push_str("<br>**It may exceed its parent:** ");
            text.push_str(&escaped(&reason.value));
        }
        text.push_str("|\n");
    }
    if let Some(resume) = &lane.resume {
        let Description { posture, why } = describe(&resume.handle);
        let authority = resume.authority.name();
        let _ = writeln!(text, "|*resume:* `{authority}`|{posture}|{why}|");
    }
}

/// The last two columns of a row.
#[derive(Default)]
struct Description {
    posture: String,
    why: String,
}

fn describe(posture: &Posture) -> Description {
    let quoted = |text: &Text| escaped(&text.value);
    let why = match posture {
        Posture::Bound { from: None } | Posture::Inherited | Posture::Shared => String::new(),
        Posture::Bound { from: Some(from) } => format!("from {}", quoted(from)),
        Posture::Conditional { when, .. } => format!("when {}", quoted(when)),
        Posture::Fixed { reason, .. }
        | Posture::Narrowed(reason)
        | Posture::Overridable(reason)
        | Posture::Declined(reason) => quoted(reason),
        Posture::Deferred { issue, waiting_on } => match issue {
            Some(issue) => format!("{}, waiting on {}", quoted(issue), quoted(waiting_on)),
            None => format!("waiting on {}", quoted(waiting_on)),
        },
    };
    let posture = match (posture, posture.expression()) {
        (Posture::Fixed { .. }, Some(value)) => format!("fixed to {}", code(&value.text)),
        (_, Some(value)) => format!("{}, from {}", posture.word(), code(&value.text)),
        (_, None) => posture.word().to_owned(),
    };
    Description { posture, why }
}
