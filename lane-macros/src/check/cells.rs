//! Every live lane decides every capability exactly once.

use crate::errors::{Errors, list};
use crate::model::{Lane, Posture, Slots};
use crate::{name::Name, suggest};

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    /// An index into the lane's decisions.
    pub(super) decision: usize,
    pub(super) posture: &'a Posture,
    /// The capability's name in the attribute.
    pub(super) written: &'a Name,
}

#[derive(Clone, Copy)]
enum State<'a> {
    Open,
    Decided(Cell<'a>),
    /// An error covers it.
    Excused,
}

/// The lane's cells, with `None` for each that has an error, and whether it needs a parent.
pub(super) fn row<'a>(
    lane: &'a Lane,
    slots: &Slots,
    errors: &mut Errors,
) -> (Vec<Option<Cell<'a>>>, bool) {
    let names = slots.names();
    if lane.retired.is_some() {
        return (vec![None; names.len()], false);
    }
    let start = |faulty| if faulty { State::Excused } else { State::Open };
    let mut states: Vec<_> = slots
        .list
        .iter()
        .map(|it| start(it.fault.is_some()))
        .collect();
    let (mut unknown, mut inherits) = (Vec::new(), false);
    for (index, decision) in lane.decisions.iter().enumerate() {
        for written in &decision.capabilities {
            let column = slots.column(written);
            // Where a cell is decided twice, the site was most likely written for the first.
            let is_repeat = column.is_some_and(|it| matches!(states[it], State::Decided(_)));
            inherits |= !is_repeat && decision.posture.as_ref().is_some_and(Posture::inherits);
            let Some(column) = column else {
                unknown.extend((!slots.passes_over(written)).then_some(written));
                continue;
            };
            states[column] = match (states[column], &decision.posture) {
                (State::Open, Some(posture)) => State::Decided(Cell {
                    decision: index,
                    posture,
                    written,
                }),
                (State::Decided(first), Some(second)) => {
                    let (first, second) = (first.posture.word(), second.word());
                    let message = format!(
                        "lane `{}` decides `{written}` twice: as {first}, then as {second}",
                        lane.name
                    );
                    errors.report(written, &message, "keep one");
                    State::Excused
                }
                _ => State::Excused,
            };
        }
    }
    for written in &unknown {
        report_unknown(
            lane,
            written,
            unknown.len() == 1,
            &names,
            &mut states,
            errors,
        );
    }
    let open: Vec<_> = open_columns(&states)
        .into_iter()
        .map(|column| names[column])
        .collect();
    if !open.is_empty() && !lane.excused {
        let (message, all) = (
            format!("lane `{}` does not decide {}", lane.name, list(&open, "or")),
            open.join(", "),
        );
        let help = format!(
            "add `#[bound({all})]` or `#[declined({all}, reason = \"…\")]`; \
             the other postures are `conditional`, `inherited` and `deferred`"
        );
        errors.report(&lane.name, &message, &help);
    }
    let cell = |state| match state {
        State::Decided(cell) => Some(cell),
        State::Open | State::Excused => None,
    };
    (states.into_iter().map(cell).collect(), inherits)
}

fn open_columns(states: &[State<'_>]) -> Vec<usize> {
    (0..states.len())
        .filter(|&column| matches!(states[column], State::Open))
        .collect()
}

/// Excuses the open cell that the name was meant for, so that one typo gives one error.
fn report_unknown(
    lane: &Lane,
    written: &Name,
    is_only_unknown: bool,
    names: &[&str],
    states: &mut [State<'_>],
    errors: &mut Errors,
) {
    let open = open_columns(states);
    let open_names: Vec<_> = open.iter().map(|&column| names[column]).collect();
    let renamed = (is_only_unknown && open.len() == 1).then_some(0);
    let meant = suggest::closest(written.as_str(), &open_names)
        .or(renamed)
        .map(|it| open[it]);
    let help = match meant {
        Some(column) => {
            states[column] = State::Excused;
            suggest::help(meant, names)
        }
        None if open.is_empty() => {
            "remove it, or add a field of that name to the struct".to_owned()
        }
        None => suggest::help(None, &open_names),
    };
    let message = format!(
        "lane `{}` names an unknown capability `{written}`",
        lane.name
    );
    errors.report(written, &message, &help);
}

/// A lane with cells is then taken as live, since its sites may still be there.
pub(super) fn none_if_retired(lane: &mut Lane, errors: &mut Errors) {
    let written: Vec<_> = lane
        .decisions
        .iter()
        .flat_map(|it| &it.capabilities)
        .collect();
    if let (Some(first), Some(_)) = (written.first(), &lane.retired) {
        let names: Vec<_> = written.iter().map(|it| it.as_str()).collect();
        let message = format!(
            "lane `{}` is retired, but still decides {}",
            lane.name,
            list(&names, "and")
        );
        errors.report(
            first,
            &message,
            "remove its postures: a retired lane has no cells",
        );
        (lane.retired, lane.excused) = (None, true);
    }
}
