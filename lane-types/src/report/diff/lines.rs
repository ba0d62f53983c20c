//! The changes under one heading as lines, with those that many cells share written once.

use super::Change;
use super::change::describe_cell;
use crate::Cell;
use crate::report::Slot;
use crate::report::overview::grouped;
use crate::report::rich_text::{RichText, Subject, list};

/// Fewer cells than this read better with a line each.
const MIN_SHARED: usize = 4;
/// A line for more cells than this might not fit in a comment at all.
const MAX_SHARED: usize = 1000;

pub(super) struct Line<'a> {
    pub(super) text: RichText<'a>,
    /// How many changes it stands for.
    pub(super) changes: usize,
}

/// Changes with the same key may share a line.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// What a cell was, and what it is.
    Cell(Option<&'a Cell<String>>, Option<&'a Cell<String>>),
    /// Any other change stands alone, by its index.
    Alone(usize),
}

pub(super) fn lines<'a>(changes: &[Change<'a>]) -> Vec<Line<'a>> {
    let mut keyed = Vec::new();
    for (index, change) in changes.iter().enumerate() {
        let key = match *change {
            Change::Cell { old, new, .. } => Key::Cell(old, new),
            _ => Key::Alone(index),
        };
        keyed.push((key, change));
    }
    let mut lines = Vec::new();
    for (key, alike) in grouped(keyed) {
        if let Key::Cell(old, new) = key
            && alike.len() >= MIN_SHARED
        {
            for cells in alike.chunks(MAX_SHARED) {
                let changes = cells.len();
                let start = describe_cell(old, new).words(format!(", in {changes} cells: "));
                lines.push(Line {
                    text: start.then(places(cells)),
                    changes,
                });
            }
        } else {
            for change in alike {
                lines.push(Line {
                    text: change.describe(),
                    changes: 1,
                });
            }
        }
    }
    lines
}

/// "lead, fork × gate, bus; worker × gate".
fn places<'a>(changes: &[&Change<'a>]) -> RichText<'a> {
    let cells = changes.iter().filter_map(|change| match **change {
        Change::Cell { lane, slot, .. } => Some((lane, slot)),
        _ => None,
    });
    let by_lane = grouped(cells).into_iter();
    // Lanes that changed in the same slots are named together.
    let by_slots = grouped(by_lane.map(|(lane, slots)| (slots, Subject::Lane(lane))));
    let blocks = by_slots.into_iter().map(|(slots, lanes)| {
        let slots = RichText::join(", ", slots.into_iter().map(Slot::describe));
        list(lanes).words(" × ").then(slots.unwrap_or_default())
    });
    RichText::join("; ", blocks).unwrap_or_default()
}
