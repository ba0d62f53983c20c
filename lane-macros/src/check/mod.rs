//! Stage two: the rules that join the parts of a declaration.

mod advice;
mod borrows;
mod cells;
mod children;
mod choice;
mod escapes;
mod forks;
mod kinds;
mod lanes;
mod marks;
mod names;
mod references;
mod requires;
mod rule;
mod trial;
mod undecided;
mod verdict;
mod way;
mod wiring;

use self::{cells::Table, forks::Forks};
use crate::errors::Errors;
use crate::model::{Declaration, Matrix, Scope, Settings};

/// The order matters: a check passes over whatever an earlier one has excused.
pub(crate) fn matrix(
    mut declaration: Declaration,
    scope: &Scope,
    settings: &Settings,
    errors: &mut Errors,
) -> Matrix {
    // Each field and each lane by itself.
    let taken = names::check_generated_items(&declaration, scope, settings, errors);
    names::check_setters(&mut declaration.slots, settings, errors);
    names::check_lanes(&declaration.lanes, errors);
    let required = requires::columns(&mut declaration.slots, errors);
    for lane in &mut declaration.lanes.list {
        lanes::check_retired(lane, errors);
        lanes::check_handle(lane, declaration.resume.as_mut(), errors);
        children::settle(lane, &declaration.slots, errors);
    }
    wiring::check_expressions(&mut declaration, scope, errors);
    borrows::check(&mut declaration, errors);

    let Declaration {
        slots,
        resume,
        context,
        mut lanes,
    } = declaration;
    // The lanes together.
    children::check_parent_authority(&lanes, errors);
    lanes::check_hosts(&lanes, errors);
    references::resolve(&mut lanes, errors);
    wiring::share(&slots, &mut lanes);

    // The cells.
    let forks = Forks::new(&lanes);
    let mut table = Table::new(&lanes, &slots, &forks, required, errors);
    kinds::check(&mut table, settings, errors);
    escapes::check(&mut table, errors);
    undecided::check(&table, errors);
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
