//! The changes under one heading as lines, with those that many cells share written once.

use super::Change;
use super::change::describe_cell;
use crate::report::Slot;
use crate::report::overview::grouped;
use crate::report::rich_text::{RichText, Subject, list};

/// Fewer cells than this read better with a line each.
const MIN_SHARED: usize = 4;
/// A line for more cells than this might not fit in a comment at all.
const MAX_SHARED: usize = 1000;

/// A text, with the number of changes that it stands for.
pub(super) type Line<'a> = (RichText<'a>, usize);

pub(super) fn lines<'a>(changes: &[Change<'a>]) -> Vec<Line<'a>> {
    let keyed = changes
        .iter()
        .enumerate()
        .map(|(index, change)| match *change {
            Change::Cell { old, new, .. } => (Ok((old, new)), change),
            _ => (Err(index), change),
        });
    let mut lines = Vec::new();
    for (key, alike) in grouped(keyed) {
        match key {
            Ok((old, new)) if alike.len() >= MIN_SHARED => {
                lines.extend(alike.chunks(MAX_SHARED).map(|cells| {
                    let change =
                        describe_cell(old, new).words(format!(", in {} cells: ", cells.len()));
                    (change.then(places(cells)), cells.len())
                }));
            }
            _ => lines.extend(alike.iter().map(|change| (change.describe(), 1))),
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
    let by_slots = grouped(by_lane.map(|(lane, slots)| (slots, Subject::Lane(lane))));
    let blocks = by_slots.into_iter().map(|(slots, lanes)| {
        let slots = RichText::join(", ", slots.into_iter().map(Slot::describe));
        list(lanes).words(" × ").then(slots.unwrap_or_default())
    });
    RichText::join("; ", blocks).unwrap_or_default()
}
