//! Puts each lane's decisions in their cells. A cell is decided at most once.

use super::forks::Forks;
use crate::errors::Errors;
use crate::model::{self, Kind, Lane, Lanes, Posture, Presence, Slots};
use crate::{name::Name, suggest};

/// The declaration with its cells, while they are being checked.
pub(super) struct Table<'a> {
    pub(super) lanes: &'a Lanes,
    pub(super) slots: &'a Slots,
    pub(super) forks: &'a Forks<'a>,
    /// For each capability, the columns that it requires.
    pub(super) required: Vec<Vec<usize>>,
    pub(super) rows: Vec<Row<'a>>,
    /// For each lane, the columns that it has not decided, and that no other error covers.
    pub(super) undecided: Vec<Vec<usize>>,
}

/// A lane's cells, with `None` for each that is excused or undecided.
pub(super) type Row<'a> = Vec<Option<Cell<'a>>>;

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    /// What the next stage is given.
    pub(super) settled: model::Cell,
    pub(super) posture: &'a Posture,
    /// The capability's name in the attribute.
    pub(super) written: &'a Name,
}

/// A cell while its lane's decisions are being read.
#[derive(Clone, Copy)]
enum State<'a> {
    Open,
    Decided(Cell<'a>),
    /// An error covers it.
    Excused,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        lanes: &'a Lanes,
        slots: &'a Slots,
        forks: &'a Forks<'a>,
        required: Vec<Vec<usize>>,
        errors: &mut Errors,
    ) -> Self {
        let mut rows = Vec::new();
        let mut undecided = Vec::new();
        for lane in &lanes.list {
            let states = states(lane, slots, errors);
            undecided.push(open_columns(&states));
            rows.push(states.into_iter().map(State::cell).collect());
        }
        Self {
            lanes,
            slots,
            forks,
            required,
            rows,
            undecided,
        }
    }

    /// A lane that `cfg` switched off may be the very parent that a cell or an escape is there for.
    pub(super) fn has_every_lane(&self) -> bool {
        self.lanes.disabled.is_empty() && self.lanes.excuse.is_none()
    }

    /// Each lane's posture in one column, with `None` where there is an error.
    pub(super) fn postures(&self, column: usize) -> Vec<Option<&'a Posture>> {
        let rows = self.rows.iter();
        rows.map(|row| Some(row[column]?.posture)).collect()
    }

    pub(super) fn into_cells(self) -> Vec<Vec<Option<model::Cell>>> {
        let mut rows = Vec::new();
        for row in self.rows {
            rows.push(row.into_iter().map(|cell| Some(cell?.settled)).collect());
        }
        rows
    }
}

impl<'a> State<'a> {
    fn cell(self) -> Option<Cell<'a>> {
        match self {
            Self::Decided(cell) => Some(cell),
            Self::Open | Self::Excused => None,
        }
    }
}

fn states<'a>(lane: &'a Lane, slots: &Slots, errors: &mut Errors) -> Vec<State<'a>> {
    let mut states = Vec::new();
    for capability in &slots.list {
        let is_excused = capability.excuse.is_some() || lane.retired.is_some();
        states.push(if is_excused {
            State::Excused
        } else {
            State::Open
        });
    }
    let mut unknown = Vec::new();
    for (index, decision) in lane.decisions.iter().enumerate() {
        for written in &decision.capabilities {
            let Some(column) = slots.column(written) else {
                if !slots.passes_over(written) {
                    unknown.push(written);
                }
                continue;
            };
            let capability = &slots.list[column];
            states[column] = match (states[column], &decision.posture) {
                (State::Open, Some(posture)) => State::Decided(Cell {
                    settled: model::Cell {
                        decision: index,
                        presence: presence(capability.kind, posture),
                        escape: None,
                        through_narrow: false,
                        only_from_outside: false,
                    },
                    posture,
                    written,
                }),
                // The decision for the shared fields comes last, so `first` is the lane's own.
                (State::Decided(first), Some(Posture::Shared)) => {
                    report_shared(lane, first.written, errors);
                    State::Excused
                }
                (State::Decided(first), Some(second)) => {
                    let first = first.posture.word();
                    let second = second.word();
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
    // Only now is it known which cells are open, and so what each unknown name may have meant.
    for written in &unknown {
        let is_only_unknown = unknown.len() == 1;
        report_unknown(lane, written, is_only_unknown, slots, &mut states, errors);
    }
    states
}

pub(super) fn report_shared(lane: &Lane, written: &Name, errors: &mut Errors) {
    errors.report(
        written,
        &format!(
            "lane `{}` cannot decide `{written}`, since that field is `shared`",
            lane.name
        ),
        "remove it here; or, if lanes differ in it, remove `shared` from the field",
    );
}

/// How often a cell is held, whatever its parents are.
pub(super) fn presence(kind: Kind, posture: &Posture) -> Presence {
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
    slots: &Slots,
    states: &mut [State<'_>],
    errors: &mut Errors,
) {
    let names = slots.names();
    let open = open_columns(states);
    let open_names: Vec<_> = open.iter().map(|&column| names[column]).collect();
    // One unknown name beside one open cell is most likely a field that was renamed.
    let renamed = (is_only_unknown && open.len() == 1).then_some(0);
    let meant = suggest::closest(written.as_str(), &open_names)
        .or(renamed)
        .map(|index| open[index]);
    let help = match meant {
        Some(column) => {
            states[column] = State::Excused;
            suggest::help(meant, &names)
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
