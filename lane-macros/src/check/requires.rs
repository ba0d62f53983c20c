//! A lane that holds a capability must hold what that `requires`.

use super::advice::{self, Adviser};
use super::cells::{Cell, Table};
use crate::model::{Posture, Presence, Slots};
use crate::{errors::Errors, name::Name, suggest};

/// For each capability, the columns that it requires. Only those stay in the model.
pub(super) fn columns(slots: &mut Slots, errors: &mut Errors) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    for own in 0..slots.list.len() {
        let mut columns = Vec::new();
        let mut requires = std::mem::take(&mut slots.list[own].options.requires);
        let name = &slots.list[own].name;
        requires.retain(|required| {
            match slots.column(required) {
                Some(column) if column == own => {
                    errors.report(
                        required,
                        &format!("capability `{name}` requires itself"),
                        "remove it",
                    );
                }
                Some(column) if !columns.contains(&column) => {
                    columns.push(column);
                    return true;
                }
                None if !slots.passes_over(required) => {
                    let names = slots.names();
                    let help = suggest::help(suggest::closest(required.as_str(), &names), &names);
                    let message =
                        format!("capability `{name}` requires an unknown capability `{required}`");
                    errors.report(required, &message, &help);
                }
                _ => {}
            }
            false
        });
        slots.list[own].options.requires = requires;
        all.push(columns);
    }
    all
}

/// A cell that does not fit is cleared, since its site may already be written for the fix.
pub(super) fn check(table: &mut Table<'_>, errors: &mut Errors) {
    let mut unfit = Vec::new();
    for (row, cells) in table.rows.iter().enumerate() {
        for (column, required) in table.required.iter().enumerate() {
            for &other in required {
                let (Some(cell), Some(needed)) = (cells[column], cells[other]) else {
                    continue;
                };
                if !is_met(cell.posture, needed.posture, needed.settled.presence) {
                    let mut ways = Adviser::new(table, row, other).rewrites();
                    ways.extend(Adviser::new(table, row, column).rewrites());
                    report(&table.lanes.list[row].name, cell, needed, &ways, errors);
                    unfit.extend([(row, column), (row, other)]);
                }
            }
        }
    }
    for (row, column) in unfit {
        table.rows[row][column] = None;
    }
}

/// Whether the lane's requirements would all be met with this posture in one cell.
pub(super) fn would_hold(
    table: &Table<'_>,
    row: usize,
    column: usize,
    posture: &Posture,
    presence: Presence,
) -> bool {
    let cells = &table.rows[row];
    let mut needed = table.required[column]
        .iter()
        .filter_map(|&other| cells[other]);
    let needing = (0..cells.len()).filter(|&other| table.required[other].contains(&column));
    let mut needing = needing.filter_map(|other| cells[other]);
    needed.all(|cell| is_met(posture, cell.posture, cell.settled.presence))
        && needing.all(|cell| is_met(cell.posture, posture, presence))
}

fn is_met(holder: &Posture, needed: &Posture, needed_presence: Presence) -> bool {
    match holder {
        Posture::Bound { .. } | Posture::Fixed { .. } => needed_presence == Presence::Always,
        _ => !holder.may_hold() || needed.may_hold(),
    }
}

fn report(lane: &Name, cell: Cell<'_>, needed: Cell<'_>, ways: &[String], errors: &mut Errors) {
    let (name, needed_name) = (cell.written, needed.written);
    let (word, needed_word) = (cell.posture.word(), needed.posture.word());
    let at = match cell.posture {
        Posture::Shared => needed_name,
        _ => name,
    };
    let help = if ways.is_empty() {
        format!(
            "let the lane always hold `{needed_name}`, or remove that from the `requires` of `{name}`"
        )
    } else {
        advice::lines(ways)
    };
    let message = format!(
        "lane `{lane}` has `{name}` {word}, but it requires `{needed_name}`, which is {needed_word} there"
    );
    errors.report(at, &message, &help);
}
