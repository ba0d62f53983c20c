//! Stage two: the rules that join the parts of a declaration.

mod advice;
mod cells;
mod children;
mod choice;
mod escapes;
mod forks;
mod kinds;
mod lanes;
mod marks;
mod names;
mod requires;
mod rule;
mod trial;
mod undecided;
mod wiring;

use self::{cells::Table, forks::Forks};
use crate::errors::Errors;
use crate::model::{Declaration, Matrix, Scope, Settings};

pub(crate) fn matrix(
    mut declaration: Declaration,
    scope: &Scope,
    settings: &Settings,
    errors: &mut Errors,
) -> Matrix {
    let taken = names::of_generated_items(&declaration, scope, settings, errors);
    names::of_setters(&mut declaration.slots, settings, errors);
    names::of_lanes(&declaration.lanes, errors);
    let required = requires::columns(&mut declaration.slots, errors);
    for lane in &mut declaration.lanes.list {
        lanes::only_a_name_if_retired(lane, errors);
        lanes::has_handle(lane, declaration.resume.as_mut(), errors);
        children::settle(lane, &declaration.slots, errors);
    }
    wiring::expressions(&mut declaration, scope, errors);

    let Declaration {
        slots,
        resume,
        context,
        mut lanes,
    } = declaration;
    children::report_to_a_parent(&lanes, errors);
    lanes::hosts(&lanes, errors);
    lanes::references(&mut lanes, errors);
    wiring::share(&slots, &mut lanes);

    let forks = Forks::new(&lanes);
    let mut table = Table::new(&lanes, &slots, &forks, required, errors);
    kinds::fit(&mut table, settings, errors);
    escapes::check(&mut table, errors);
    undecided::report(&table, errors);
    requires::check(&mut table, errors);
    let cells = table.into_cells();
    Matrix {
        slots,
        resume,
        context,
        lanes,
        cells,
        taken,
        excuse: errors.excuse(),
    }
}
