//! A lane that holds a capability must hold what that `requires`.

use super::advice::Adviser;
use super::cells::{Cell, Table};
use super::way::{self, Way};
use crate::model::{Posture, Presence, Slots};
use crate::{errors::Errors, name::Name, suggest};

/// For each capability, the columns that it requires. A name that is no other capability is dropped
/// from the model.
pub(super) fn columns(slots: &mut Slots, errors: &mut Errors) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    for own in 0..slots.list.len() {
        let mut columns = Vec::new();
        let mut kept = Vec::new();
        let written = std::mem::take(&mut slots.list[own].options.requires);
        let name = &slots.list[own].name;
        for required in written {
            match slots.column(&required) {
                Some(column) if column == own => {
                    let message = format!("capability `{name}` requires itself");
                    errors.report(&required, &message, "remove it");
                }
                Some(column) if !columns.contains(&column) => {
                    columns.push(column);
                    kept.push(required);
                }
                None if !slots.passes_over(&required) => {
                    let message =
                        format!("capability `{name}` requires an unknown capability `{required}`");
                    let help = suggest::instead_of(required.as_str(), &slots.names());
                    errors.report(&required, &message, &help);
                }
                _ => {}
            }
        }
        slots.list[own].options.requires = kept;
        all.push(columns);
    }
    all
}

/// A cell that does not fit is excused, since its site may already be written for the fix.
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
    for (other, cell) in table.rows[row].iter().enumerate() {
        let Some(cell) = cell else { continue };
        let needs_other = table.required[column].contains(&other);
        if needs_other && !is_met(posture, cell.posture, cell.settled.presence) {
            return false;
        }
        let is_needed_by_other = table.required[other].contains(&column);
        if is_needed_by_other && !is_met(cell.posture, posture, presence) {
            return false;
        }
    }
    true
}

/// A cell that is always held needs one that is always held. One that may be held needs one that
/// may be.
fn is_met(holder: &Posture, needed: &Posture, needed_presence: Presence) -> bool {
    match holder {
        Posture::Bound { .. } | Posture::Fixed { .. } => needed_presence == Presence::Always,
        _ => !holder.may_hold() || needed.may_hold(),
    }
}

fn report(lane: &Name, cell: Cell<'_>, needed: Cell<'_>, ways: &[Way], errors: &mut Errors) {
    let name = cell.written;
    let needed_name = needed.written;
    let word = cell.posture.word();
    let needed_word = needed.posture.word();
    // The lane does not name a shared field, so the error points at the cell that it does name.
    let at = match cell.posture {
        Posture::Shared => needed_name,
        _ => name,
    };
    let help = if ways.is_empty() {
        format!(
            "let the lane always hold `{needed_name}`, or take it out of the `requires` of `{name}`"
        )
    } else {
        way::help(ways)
    };
    let message = format!(
        "lane `{lane}` could hold `{name}` without `{needed_name}`, which `{name}` requires\n\
         note: on this lane `{name}` is {word}, and `{needed_name}` is {needed_word}"
    );
    errors.report(at, &message, &help);
}
