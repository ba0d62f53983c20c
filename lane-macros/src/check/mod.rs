//! Stage two: the rules that join the parts of a declaration.

mod cells;
mod names;
mod options;

use crate::errors::Errors;
use crate::model::{Declaration, Matrix, Scope, Settings};

pub(crate) fn matrix(
    mut declaration: Declaration,
    scope: &Scope,
    settings: &Settings,
    errors: &mut Errors,
) -> Matrix {
    let taken = names::of_generated_items(&declaration, scope, errors);
    let Declaration {
        slots,
        resume,
        lanes,
    } = &mut declaration;
    names::of_setters(slots, settings, errors);
    names::of_lanes(lanes, errors);
    let required = options::requirements(slots, errors);

    let mut cells = Vec::new();
    for lane in &mut lanes.list {
        cells::none_if_retired(lane, errors);
        options::has_handle(lane, resume.as_mut(), errors);
        let (mut row, inherits) = cells::row(lane, slots, errors);
        options::fit_postures(lane, &mut row, slots, &required, errors);
        cells.push(row.iter().map(|cell| cell.map(|it| it.decision)).collect());
        lane.inherits = inherits;
    }
    let Declaration {
        slots,
        resume,
        lanes,
    } = declaration;
    Matrix {
        slots,
        resume,
        lanes,
        cells,
        taken,
    }
}
