//! Stage two: the rules that join the parts of a declaration.

mod cells;
mod escapes;
mod forks;
mod kinds;
mod lanes;
mod names;
mod requires;

use crate::errors::Errors;
use crate::model::{Declaration, Matrix, Scope, Settings};

pub(crate) fn matrix(
    declaration: Declaration,
    scope: &Scope,
    settings: &Settings,
    errors: &mut Errors,
) -> Matrix {
    let taken = names::of_generated_items(&declaration, scope, settings, errors);
    let Declaration {
        mut slots,
        mut resume,
        mut lanes,
    } = declaration;
    names::of_setters(&mut slots, settings, errors);
    names::of_lanes(&lanes, errors);
    let required = requires::columns(&mut slots, errors);
    for lane in &mut lanes.list {
        cells::none_if_retired(lane, errors);
        lanes::has_handle(lane, resume.as_mut(), errors);
        lane.is_child = cells::needs_a_parent(lane, &slots);
    }
    lanes::hosts(&lanes, errors);
    lanes::references(&mut lanes, errors);

    let row = |lane| cells::row(lane, &slots, errors);
    let mut rows: Vec<_> = lanes.list.iter().map(row).collect();
    kinds::fit(&lanes, &slots, &mut rows, settings, errors);
    escapes::check(&lanes, &slots, &mut rows, errors);
    for (lane, row) in lanes.list.iter().zip(&mut rows) {
        requires::check(lane, row, &required, errors);
    }
    let settled = |row: &cells::Row<'_>| row.iter().map(|it| it.map(|it| it.settled)).collect();
    let cells = rows.iter().map(settled).collect();
    Matrix {
        slots,
        resume,
        lanes,
        cells,
        taken,
    }
}
