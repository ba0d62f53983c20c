//! Every live lane decides every capability exactly once.

use crate::errors::{Errors, list};
use crate::model::{self, Kind, Lane, Posture, Presence, Slots};
use crate::{name::Name, suggest};

/// A lane's cells, with `None` for each that has an error.
pub(super) type Row<'a> = Vec<Option<Cell<'a>>>;

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    /// What the next stage is given.
    pub(super) settled: model::Cell,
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

pub(super) fn needs_a_parent(lane: &Lane, slots: &Slots) -> bool {
    // Where a cell is decided twice, the site was most likely written for the first.
    let is_repeat = |index: usize, name: &Name| {
        let mut earlier = lane.decisions[..index]
            .iter()
            .flat_map(|it| &it.capabilities);
        slots.column(name).is_some() && earlier.any(|it| it.as_str() == name.as_str())
    };
    let inherits = lane.decisions.iter().enumerate().any(|(index, it)| {
        it.posture.as_ref().is_some_and(Posture::inherits)
            && it.capabilities.iter().any(|name| !is_repeat(index, name))
    });
    lane.is_child || lane.parents.is_some() || inherits
}

pub(super) fn row<'a>(lane: &'a Lane, slots: &Slots, errors: &mut Errors) -> Row<'a> {
    let names = slots.names();
    if lane.retired.is_some() {
        return vec![None; names.len()];
    }
    let start = |faulty| if faulty { State::Excused } else { State::Open };
    let mut states: Vec<_> = slots
        .list
        .iter()
        .map(|it| start(it.fault.is_some()))
        .collect();
    let mut unknown = Vec::new();
    for (index, decision) in lane.decisions.iter().enumerate() {
        for written in &decision.capabilities {
            let Some(column) = slots.column(written) else {
                unknown.extend((!slots.passes_over(written)).then_some(written));
                continue;
            };
            states[column] = match (states[column], &decision.posture) {
                (State::Open, Some(posture)) => State::Decided(Cell {
                    settled: model::Cell {
                        decision: index,
                        presence: presence(slots.list[column].kind, posture),
                        escape: None,
                    },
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
    let open = open_columns(&states);
    let has_value = open
        .iter()
        .any(|&column| slots.list[column].kind == Kind::Value);
    let open: Vec<_> = open.into_iter().map(|column| names[column]).collect();
    if !open.is_empty() && !lane.excused {
        let (message, all) = (
            format!("lane `{}` does not decide {}", lane.name, list(&open, "or")),
            open.join(", "),
        );
        let help = if has_value {
            let each = open.join(" = …, ");
            format!(
                "add `#[bound({all})]`, `#[fixed({each} = …, reason = \"…\")]` or `#[inherited({all})]`"
            )
        } else {
            format!(
                "add `#[bound({all})]` or `#[declined({all}, reason = \"…\")]`; \
                 the other postures are `conditional`, `fixed`, `inherited` and `deferred`"
            )
        };
        errors.report(&lane.name, &message, &help);
    }
    let cell = |state| match state {
        State::Decided(cell) => Some(cell),
        State::Open | State::Excused => None,
    };
    states.into_iter().map(cell).collect()
}

/// How often a cell is held, whatever its parents are.
fn presence(kind: Kind, posture: &Posture) -> Presence {
    match (kind, posture) {
        (Kind::Value, _) | (_, Posture::Bound { .. } | Posture::Fixed { .. }) => Presence::Always,
        _ if posture.may_hold() => Presence::Sometimes,
        _ => Presence::Never,
    }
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
    let parents = lane.parents.iter().flat_map(|it| &it.lanes.written);
    let mut others = parents.chain(lane.escapes.iter().map(|(name, _)| name));
    if lane.retired.is_some() && (lane.parents.is_some() || !lane.escapes.is_empty()) {
        let message = format!(
            "lane `{}` is retired, so it has no parents and no escapes",
            lane.name
        );
        errors.report(
            others.next().unwrap_or(&lane.name),
            &message,
            "remove the attribute",
        );
        lane.parents = None;
    }
}
