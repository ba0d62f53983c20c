//! The rule for children: whether one cell could exceed its parent's.

use super::cells::Table;
use super::forks::{
    EMPTY, EMPTY_OR_FILLED, Either, FILLED, Forks, ONLY_EMPTY, ONLY_FILLED, Parent, Possible, only,
};
use super::marks::{Marks, is_filled};
use crate::model::{Effect, Kind, Lane, Lanes, Posture, Presence};

/// How a cell could exceed another.
#[derive(Clone, Copy)]
pub(super) enum Excess {
    /// Nothing says whether an empty one is more or less.
    Unmarked,
    /// It could hold a power that the other lacks.
    Gains(Other),
    /// It could lack a restriction that the other has.
    Sheds(Other),
    /// It could have contents of its own in place of the other's.
    Replaces(Other),
    /// The loop could change it to anything.
    Changes,
}

/// Whom a lane is compared with.
#[derive(Clone, Copy)]
pub(super) enum Other {
    Parent(Parent),
    Continued(usize),
}

/// One capability's cells, with all that any chain of forks makes possible for them.
pub(super) struct Column<'a> {
    lanes: &'a Lanes,
    forks: &'a Forks<'a>,
    pub(super) marks: Marks,
    /// `None` where there is an error, so that the cell may be anything.
    postures: Vec<Option<&'a Posture>>,
    /// For each lane, what the search of the forks found.
    found: Vec<Possible>,
}

/// Whether the rule has anything to say of the lane.
pub(super) fn is_compared(lane: &Lane) -> bool {
    lane.takes_parent || lane.parents.is_some() || !lane.continued().is_empty()
}

/// The lanes that one is compared with, and is not built from.
pub(super) fn absent_lanes(lanes: &Lanes, row: usize) -> Vec<Other> {
    let lane = &lanes.list[row];
    let mut others = Vec::new();
    if let Some(parents) = &lane.parents
        && !lane.takes_parent
    {
        for &parent in &parents.lanes.rows {
            others.push(Other::Parent(Parent::Lane(parent)));
        }
        if parents.plugins {
            others.push(Other::Parent(Parent::Outsider));
        }
    }
    for &continued in lane.continued() {
        // A retired lane has no cells to compare with.
        if lanes.list[continued].retired.is_none() {
            others.push(Other::Continued(continued));
        }
    }
    others
}

impl<'a> Column<'a> {
    pub(super) fn new(table: &Table<'a>, column: usize) -> Self {
        let marks = Marks::of(&table.slots.list[column]);
        Self::searched(table, marks, table.postures(column))
    }

    /// The column as it would be with other marks, and another posture on one lane.
    pub(super) fn changed(
        table: &Table<'a>,
        column: usize,
        marks: Marks,
        row: usize,
        posture: &'a Posture,
    ) -> Self {
        let mut postures = table.postures(column);
        postures[row] = Some(posture);
        Self::searched(table, marks, postures)
    }

    fn searched(table: &Table<'a>, marks: Marks, postures: Vec<Option<&'a Posture>>) -> Self {
        let Table { lanes, forks, .. } = *table;
        let outcomes = |row: usize, parent_has| marks.outcomes(postures[row], parent_has);
        let outsider = match marks.kind {
            Kind::Value => ONLY_FILLED,
            Kind::Slot | Kind::Flag => EMPTY_OR_FILLED,
        };
        let found = forks.search(outsider, marks.fills_later(), &outcomes);
        Self {
            lanes,
            forks,
            marks,
            postures,
            found,
        }
    }

    pub(super) fn presence(&self, row: usize) -> Presence {
        let depth = self.found[row].depth;
        if depth[FILLED].is_none() {
            Presence::Never
        } else if depth[EMPTY].is_none() {
            Presence::Always
        } else {
            Presence::Sometimes
        }
    }

    /// For each lane, whether it can hold the capability with no plugin or external lane above it.
    pub(super) fn held_without_outsiders(&self) -> Vec<bool> {
        let outcomes = |row: usize, parent_has| self.marks.outcomes(self.postures[row], parent_has);
        let found = self
            .forks
            .search(ONLY_EMPTY, self.marks.fills_later(), &outcomes);
        found
            .iter()
            .map(|possible| possible.depth[FILLED].is_some())
            .collect()
    }

    /// Whether the lane can supply something for `narrow` to choose between, with its parent's.
    pub(super) fn can_narrow(&self, row: usize) -> bool {
        self.marks.has_narrow && self.parent_with_other_contents(row).is_some()
    }

    /// A parent in hand that can have contents, if the lane can supply others of its own.
    fn parent_with_other_contents(&self, row: usize) -> Option<Parent> {
        let supplies = match self.postures[row]? {
            Posture::Inherited | Posture::Shared => false,
            posture => posture.may_hold(),
        };
        self.found[row].parent[FILLED].filter(|_| supplies)
    }

    /// How the lane's cell could exceed one that it is compared with, if it could.
    pub(super) fn excess(&self, row: usize) -> Option<Excess> {
        let posture = self.postures[row]?;
        if self.lanes.list[row].takes_parent
            && let Some(excess) = self.over_parent_in_hand(row, posture)
        {
            return Some(excess);
        }
        self.over_absent_lanes(row, posture)
    }

    fn over_parent_in_hand(&self, row: usize, posture: &Posture) -> Option<Excess> {
        let marks = self.marks;
        // First whether the cell is held. A copy of the parent's cannot differ in that.
        if !matches!(posture, Posture::Inherited | Posture::Shared) {
            for (case, parent) in self.found[row].parent.into_iter().enumerate() {
                let Some(parent) = parent else { continue };
                let parent_has = case == FILLED;
                let own = marks.outcomes(Some(posture), parent_has);
                let excess = presence_test(marks, own, parent_has, Other::Parent(parent));
                if excess.is_some() {
                    return excess;
                }
            }
        }
        // Then what it holds.
        if marks.takes_any_contents() {
            return None;
        }
        if let Some(parent) = self.parent_with_other_contents(row) {
            return Some(Excess::Replaces(Other::Parent(parent)));
        }
        let can_hold = self.presence(row) != Presence::Never;
        (marks.mutable && can_hold).then_some(Excess::Changes)
    }

    /// A detached child and a lane that continues another have nothing to narrow with, so they get the
    /// test of presence alone.
    fn over_absent_lanes(&self, row: usize, posture: &Posture) -> Option<Excess> {
        let others = absent_lanes(self.lanes, row);
        match posture {
            _ if others.is_empty() => None,
            Posture::Shared => None,
            // Cells with the same `when` are filled together, or empty together.
            Posture::Conditional { when, .. } => {
                for holds in [true, false] {
                    let found = self.search_where(&when.value, holds);
                    if let Some(excess) = self.first_excess(row, &others, &found) {
                        return Some(excess);
                    }
                }
                None
            }
            _ => self.first_excess(row, &others, &self.found),
        }
    }

    /// What is possible while the condition `when` holds, or while it does not.
    fn search_where(&self, when: &str, holds: bool) -> Vec<Possible> {
        let outcomes = |row: usize, parent_has| match self.postures[row] {
            Some(Posture::Conditional { when: own, value }) if own.value == when => {
                // A constant pays no heed to its condition.
                let constant = value.as_ref().and_then(|value| is_filled(&value.text));
                only(constant.unwrap_or(holds))
            }
            posture => self.marks.outcomes(posture, parent_has),
        };
        self.forks
            .search(EMPTY_OR_FILLED, self.marks.fills_later(), &outcomes)
    }

    fn first_excess(&self, row: usize, others: &[Other], found: &[Possible]) -> Option<Excess> {
        let can_be = |row: usize| found[row].depth.map(|depth| depth.is_some());
        for &other in others {
            let mut theirs = other.row().map_or(EMPTY_OR_FILLED, can_be);
            theirs[FILLED] |= self.marks.fills_later();
            for case in [EMPTY, FILLED] {
                if theirs[case]
                    && let Some(excess) =
                        presence_test(self.marks, can_be(row), case == FILLED, other)
                {
                    return Some(excess);
                }
            }
        }
        None
    }
}

/// The test of presence, for a cell that can be as `own` says while the other's is filled or not.
fn presence_test(marks: Marks, own: Either<bool>, other_has: bool, other: Other) -> Option<Excess> {
    match marks.effect {
        _ if marks.kind == Kind::Value => None,
        None => Some(Excess::Unmarked),
        Some(Effect::Power) if own[FILLED] && !other_has => Some(Excess::Gains(other)),
        Some(Effect::Restriction) if own[EMPTY] && other_has => Some(Excess::Sheds(other)),
        Some(_) => None,
    }
}

impl Other {
    /// `None` for a plugin lane or an external one.
    pub(super) fn row(self) -> Option<usize> {
        match self {
            Self::Parent(Parent::Lane(row)) | Self::Continued(row) => Some(row),
            Self::Parent(Parent::Outsider) => None,
        }
    }
}
