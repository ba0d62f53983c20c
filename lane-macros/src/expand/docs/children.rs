//! What rustdoc says of a child: who starts it, and how much of the rule is proven for it.

use super::markdown::{code, escaped};
use crate::errors::list;
use crate::expand::Expansion;
use crate::model::{Kind, Lane, Presence, Text};
use crate::name::Name;

const BY_PRESENCE: &str = "Which slots and flags it holds is compared. \
    Their contents, its values and its shared fields are **not compared**.";

/// `None` for a lane that is no child and continues no other.
pub(super) fn comparison(cx: &Expansion<'_>, row: usize) -> Option<String> {
    let lane = &cx.matrix.lanes.list[row];
    let mut sentences = Vec::new();
    let mut is_compared = lane.takes_parent;
    if lane.takes_parent {
        sentences.push(format!(
            "It is started by {}. Every cell is compared with its parent's.",
            started_by(cx, lane)
        ));
    } else if let Some(reason) = &lane.detached {
        sentences.push(format!(
            "It is a detached child: {}.",
            escaped(reason.value.trim_end_matches('.'))
        ));
        is_compared = lane.parents.is_some();
        sentences.push(if is_compared {
            format!("It is started by {}. {BY_PRESENCE}", started_by(cx, lane))
        } else {
            "Its parent is outside this matrix, so it is **not compared** with that.".to_owned()
        });
    }

    let mut live = Vec::new();
    let mut retired = Vec::new();
    for &other in lane.continued() {
        let other = &cx.matrix.lanes.list[other];
        match other.retired {
            None => live.push(other.name.as_written()),
            Some(_) => retired.push(other.name.as_written()),
        }
    }
    if !live.is_empty() {
        is_compared = true;
        sentences.push(format!(
            "It may take over the records of {}. {BY_PRESENCE}",
            list(&live, "and")
        ));
    }
    if !retired.is_empty() {
        sentences.push(format!(
            "It may take over the records of the retired {}, with which it is **not compared**.",
            list(&retired, "and")
        ));
    }
    if is_compared {
        sentences.push(escapes(cx, row));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Each capability in which the lane escapes, with the reason, in the order of the struct's fields.
pub(super) fn used_escapes<'a>(
    cx: &Expansion<'a>,
    row: usize,
) -> impl Iterator<Item = &'a (Name, Text)> {
    let lane = &cx.matrix.lanes.list[row];
    let cells = cx.matrix.cells[row].iter().flatten();
    cells.filter_map(|cell| Some(&lane.escapes[cell.escape?]))
}

fn escapes(cx: &Expansion<'_>, row: usize) -> String {
    let names: Vec<_> = used_escapes(cx, row)
        .map(|(name, _)| name.as_written())
        .collect();
    if names.is_empty() {
        "It has no escapes.".to_owned()
    } else {
        format!("It escapes in {}.", list(&names, "and"))
    }
}

fn started_by(cx: &Expansion<'_>, lane: &Lane) -> String {
    let Some(parents) = &lane.parents else {
        return "any lane".to_owned();
    };
    let mut names = Vec::new();
    for &row in &parents.lanes.rows {
        names.push(format!("`{}`", cx.matrix.lanes.list[row].name.as_written()));
    }
    if parents.plugins {
        names.push("any plugin or external lane".to_owned());
    }
    let literal = lane.literal_max_depth().map(|most| most.to_string());
    let computed = lane.computed_max_depth().map(|most| code(&most.text));
    match literal.or(computed) {
        Some(most) => format!("{}, to a depth of {most}", names.join(" or ")),
        None => names.join(" or "),
    }
}

/// What the lane's parents tell of an inherited slot or flag.
pub(super) fn how_often(cx: &Expansion<'_>, row: usize, column: usize) -> Option<&'static str> {
    let matrix = cx.matrix;
    let cell = matrix.cells[row][column]?;
    if cell.only_from_outside {
        return Some("only below a plugin or external lane");
    }
    // A lane that lists no parents may have any, so nothing is known.
    matrix.lanes.list[row].parents.as_ref()?;
    let is_told =
        matrix.posture(row, column)?.inherits() && matrix.slots.list[column].kind != Kind::Value;
    is_told.then_some(match cell.presence {
        Presence::Always => "always",
        Presence::Sometimes => "sometimes",
        Presence::Never => "never",
    })
}
