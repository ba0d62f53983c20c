//! A lane that holds a capability must hold what that `requires`.

use super::cells::Row;
use crate::model::{Lane, Posture, Presence, Slots};
use crate::{errors::Errors, suggest};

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
pub(super) fn check(lane: &Lane, row: &mut Row<'_>, required: &[Vec<usize>], errors: &mut Errors) {
    let mut unfit = Vec::new();
    for (column, cell) in row.iter().enumerate() {
        let Some(cell) = cell else { continue };
        let (least, fix) = match cell.posture {
            Posture::Bound { .. } | Posture::Fixed { .. } => (Presence::Always, "bind"),
            posture if posture.may_hold() => (Presence::Sometimes, "let the lane hold"),
            _ => continue,
        };
        for &other in &required[column] {
            let Some(needed) = row[other] else { continue };
            let is_met = match least {
                Presence::Always => needed.settled.presence == least,
                _ => needed.posture.may_hold(),
            };
            if !is_met {
                let (lane, written, name) = (&lane.name, cell.written, needed.written);
                let (this, that) = (cell.posture.word(), needed.posture.word());
                errors.report(
                    written,
                    &format!("lane `{lane}` has `{written}` {this}, but it requires `{name}`, which is {that} there"),
                    &format!("{fix} `{name}` too, or make `{written}` {that}"),
                );
                unfit.extend([column, other]);
            }
        }
    }
    for column in unfit {
        row[column] = None;
    }
}
