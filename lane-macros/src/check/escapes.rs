//! Each cell of a child is within its parent's, or is listed in `#[escapes]`.

use super::cells::{self, Row, Table};
use super::rule::{self, Column};
use super::{children, verdict::Case};
use crate::model::{Kind, Lane, Posture, Presence, Slots};
use crate::{errors::Errors, name::Name, suggest};

/// Also settles what follows from a child's parents, such as how often each inherited cell is held.
pub(super) fn check(table: &mut Table<'_>, errors: &mut Errors) {
    let lanes = table.lanes;
    for (row, lane) in lanes.live() {
        attach(lane, table.slots, &mut table.rows[row], errors);
    }
    // With nothing to find, a declaration does not pay for the search.
    let mut judged = Vec::new();
    for (row, lane) in lanes.live() {
        if rule::is_compared(lane) || !lane.escapes.is_empty() {
            judged.push(row);
        }
    }
    if judged.is_empty() || !has_sound_parents(table, errors) {
        return;
    }
    for column in 0..table.slots.list.len() {
        // Any verdict could change once a missing cell is filled in.
        let is_whole = lanes
            .live()
            .all(|(row, _)| table.rows[row][column].is_some());
        if is_whole {
            check_column(table, column, &judged, errors);
        }
    }
}

/// Whether the lists of parents are fit to judge by. It reports a parent that cannot start its child.
fn has_sound_parents(table: &Table<'_>, errors: &mut Errors) -> bool {
    let mut lists = table.lanes.live().flat_map(|(_, lane)| &lane.parents);
    if lists.any(|parents| parents.excuse.is_some()) {
        return false;
    }
    !table.has_every_lane() || children::all_can_start(table.lanes, table.forks, errors)
}

/// Puts each of the lane's escapes on its cell.
fn attach(lane: &Lane, slots: &Slots, row: &mut Row<'_>, errors: &mut Errors) {
    for (index, (name, _)) in lane.escapes.iter().enumerate() {
        let Some(column) = slots.column(name) else {
            if !slots.passes_over(name) {
                report_unknown(lane, name, slots, row, errors);
            }
            continue;
        };
        let Some(cell) = &mut row[column] else {
            continue;
        };
        if slots.list[column].options.shared {
            cells::report_shared(lane, name, errors);
            row[column] = None;
        } else if cell.settled.escape.replace(index).is_some() {
            let message = format!("lane `{}` escapes `{name}` twice", lane.name);
            errors.report(name, &message, "keep one");
        }
    }
}

fn report_unknown(lane: &Lane, name: &Name, slots: &Slots, row: &mut Row<'_>, errors: &mut Errors) {
    let names = slots.names();
    let meant = suggest::closest(name.as_str(), &names);
    let message = format!(
        "lane `{}` escapes an unknown capability `{name}`",
        lane.name
    );
    errors.report(name, &message, &suggest::help(meant, &names));
    // That cell would now seem to lack its escape.
    if let Some(column) = meant {
        row[column] = None;
    }
}

/// Settles and judges one capability's cell on each of the `judged` rows.
fn check_column(table: &mut Table<'_>, index: usize, judged: &[usize], errors: &mut Errors) {
    let column = Column::new(table, index);
    let may_come_from_outside = column.marks.kind != Kind::Value && table.forks.admits_outsiders();
    let held_inside = may_come_from_outside.then(|| column.held_without_outsiders());
    // A word that the field lacks is one mistake, however many lanes meet it.
    let mut field_is_reported = false;
    let mut rows_to_excuse = Vec::new();
    for &row in judged {
        let Some(cell) = &mut table.rows[row][index] else {
            continue;
        };
        let settled = &mut cell.settled;
        settled.presence = column.presence(row);
        settled.only_from_outside = settled.presence != Presence::Never
            && held_inside.as_ref().is_some_and(|held| !held[row]);
        let can_narrow = column.can_narrow(row);
        let asks_to_narrow = matches!(cell.posture, Posture::Narrowed(_));
        settled.through_narrow = can_narrow && (asks_to_narrow || settled.escape.is_none());
        // An escape switches `narrow` off, which is reason enough to have one.
        let skips_narrow = can_narrow && !settled.through_narrow;

        let cell = *cell;
        let case = Case {
            table,
            column: &column,
            index,
            row,
            lane: &table.lanes.list[row],
            cell,
        };
        let is_never_held = cell.posture.inherits() && cell.settled.presence == Presence::Never;
        match (column.excess(row), cell.settled.escape) {
            _ if is_never_held && table.has_every_lane() => case.report_never_held(errors),
            // An excess with no escape.
            (Some(excess), None) if case.lane.excuse.is_none() => {
                let is_of_field = case.is_for_want_of_a_word(excess);
                if !(is_of_field && field_is_reported) {
                    case.report_excess(excess, errors);
                }
                field_is_reported |= is_of_field;
            }
            // An escape with no excess.
            (None, Some(escape)) if !skips_narrow && table.has_every_lane() => {
                case.report_needless(escape, errors);
            }
            _ => continue,
        }
        rows_to_excuse.push(row);
    }
    // Not sooner, since advice for one lane depends on what the others have written.
    for row in rows_to_excuse {
        table.rows[row][index] = None;
    }
}
