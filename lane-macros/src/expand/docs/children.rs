//! What rustdoc says of a child: who starts it, and how much of the rule is proven for it.

use super::markdown::{code, escaped};
use crate::errors::list;
use crate::expand::Expansion;
use crate::model::{Kind, Lane, Presence};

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

    let continued = lane
        .continued()
        .iter()
        .map(|&other| &cx.matrix.lanes.list[other]);
    let (live, retired): (Vec<_>, Vec<_>) = continued.partition(|other| other.retired.is_none());
    if !live.is_empty() {
        is_compared = true;
        sentences.push(format!(
            "It may take over the records of {}. {BY_PRESENCE}",
            names(&live)
        ));
    }
    if !retired.is_empty() {
        sentences.push(format!(
            "It may take over the records of the retired {}, with which it is **not compared**.",
            names(&retired)
        ));
    }
    sentences.extend(is_compared.then(|| escapes(cx, row)));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn names(lanes: &[&Lane]) -> String {
    let names: Vec<_> = lanes.iter().map(|lane| lane.name.as_str()).collect();
    list(&names, "and")
}

fn escapes(cx: &Expansion<'_>, row: usize) -> String {
    let lane = &cx.matrix.lanes.list[row];
    let escapes = cx.matrix.cells[row]
        .iter()
        .flatten()
        .filter_map(|cell| cell.escape);
    let names: Vec<_> = escapes
        .map(|index| lane.escapes[index].0.as_str())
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
    let listed = parents
        .lanes
        .rows
        .iter()
        .map(|&row| &cx.matrix.lanes.list[row]);
    let mut names: Vec<_> = listed.map(|parent| format!("`{}`", parent.name)).collect();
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
    matrix.lanes.list[row].parents.as_ref()?;
    let is_told =
        matrix.posture(row, column)?.inherits() && matrix.slots.list[column].kind != Kind::Value;
    is_told.then_some(match cell.presence {
        Presence::Always => "always",
        Presence::Sometimes => "sometimes",
        Presence::Never => "never",
    })
}
