//! Follows every chain of forks, to learn what a child's parent can hold.

use std::collections::VecDeque;

use crate::model::Lanes;

/// Who can start a child.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parent {
    Lane(usize),
    /// A plugin lane or an external one, which may hold any slot or lack it.
    Outsider,
}

/// Something for each of the two things that a cell can be, indexed by `EMPTY` and `FILLED`.
pub(super) type Either<T> = [T; 2];
pub(super) const EMPTY: usize = 0;
pub(super) const FILLED: usize = 1;

/// What a cell can be.
pub(super) const ONLY_EMPTY: Either<bool> = [true, false];
pub(super) const ONLY_FILLED: Either<bool> = [false, true];
pub(super) const EMPTY_OR_FILLED: Either<bool> = [true, true];

/// For a cell that is known to be filled, or known to be empty.
pub(super) fn only(is_filled: bool) -> Either<bool> {
    if is_filled { ONLY_FILLED } else { ONLY_EMPTY }
}

/// What some chain of forks makes possible for one lane and one capability.
#[derive(Clone, Copy, Default)]
pub(super) struct Possible {
    /// The least depth at which the cell can be so.
    pub(super) depth: Either<Option<u32>>,
    /// A parent that can start the lane while its own cell is so.
    pub(super) parent: Either<Option<Parent>>,
}

/// Who can hand a parent to whose builder. A detached child takes none, so here it starts by itself.
pub(super) struct Forks<'a> {
    lanes: &'a Lanes,
    /// For each lane, the lanes that list it.
    children: Vec<Vec<usize>>,
    /// The lanes that list `plugins`.
    children_of_outsiders: Vec<usize>,
    /// The children without `#[parents]`.
    children_of_anyone: Vec<usize>,
}

impl<'a> Forks<'a> {
    pub(super) fn new(lanes: &'a Lanes) -> Self {
        let mut forks = Self {
            lanes,
            children: vec![Vec::new(); lanes.list.len()],
            children_of_outsiders: Vec::new(),
            children_of_anyone: Vec::new(),
        };
        for (row, lane) in lanes.live().filter(|(_, lane)| lane.takes_parent) {
            let Some(parents) = &lane.parents else {
                forks.children_of_anyone.push(row);
                continue;
            };
            for &parent in &parents.lanes.rows {
                forks.children[parent].push(row);
            }
            if parents.plugins {
                forks.children_of_outsiders.push(row);
            }
        }
        forks
    }

    /// Whether a plugin lane or an external one can start some child.
    pub(super) fn admits_outsiders(&self) -> bool {
        !self.children_of_outsiders.is_empty() || !self.children_of_anyone.is_empty()
    }

    /// For each lane, the least depth at which it can start, if it can.
    pub(super) fn least_depths(&self) -> Vec<Option<u32>> {
        // Depth is the same for every capability, so this follows one that nobody holds.
        let found = self.search(ONLY_EMPTY, false, &|_, _| ONLY_EMPTY);
        found.iter().map(|possible| possible.depth[EMPTY]).collect()
    }

    /// What is possible for each lane, in one capability's column.
    ///
    /// Searches breadth first, so each case is met at its least depth, where `max_depth` allows the
    /// most. `outcomes` says what a row's cell can be at first, given whether its parent's is filled.
    /// `outsider` says what the cell of a plugin lane or an external one can be.
    /// With `fills_later`, any lane may have filled its cell by the time that it forks.
    pub(super) fn search(
        &self,
        outsider: Either<bool>,
        fills_later: bool,
        outcomes: &dyn Fn(usize, bool) -> Either<bool>,
    ) -> Vec<Possible> {
        let mut found = vec![Possible::default(); self.lanes.list.len()];
        // Each entry is a parent, the case that its cell is in, and its depth.
        let mut queue = VecDeque::new();
        for (row, _) in self.lanes.live().filter(|(_, lane)| !lane.takes_parent) {
            for case in cases(outcomes(row, false)) {
                found[row].depth[case] = Some(0);
                queue.push_back((Parent::Lane(row), case, 0));
            }
        }
        queue.extend(cases(outsider).map(|case| (Parent::Outsider, case, 0)));

        // To a child of any lane, the first parent in each case is as good as all the later ones.
        let mut yet_to_meet_a_parent = [self.children_of_anyone.as_slice(); 2];
        while let Some((parent, case, depth)) = queue.pop_front() {
            if fills_later && case == EMPTY && parent != Parent::Outsider {
                queue.push_front((parent, FILLED, depth));
            }
            let listed_children = match parent {
                Parent::Lane(row) => &self.children[row],
                Parent::Outsider => &self.children_of_outsiders,
            };
            let other_children = std::mem::take(&mut yet_to_meet_a_parent[case]);
            for &child in listed_children.iter().chain(other_children) {
                if !self.allows(child, depth) {
                    continue;
                }
                found[child].parent[case].get_or_insert(parent);
                for outcome in cases(outcomes(child, case == FILLED)) {
                    if found[child].depth[outcome].is_none() {
                        found[child].depth[outcome] = Some(depth + 1);
                        queue.push_back((Parent::Lane(child), outcome, depth + 1));
                    }
                }
            }
        }
        found
    }

    /// Whether `max_depth` lets a parent at this depth start the lane. A computed one may be anything.
    pub(super) fn allows(&self, child: usize, parent_depth: u32) -> bool {
        let max_depth = self.lanes.list[child].literal_max_depth();
        max_depth.is_none_or(|most| parent_depth < most)
    }
}

fn cases(can_be: Either<bool>) -> impl Iterator<Item = usize> {
    [EMPTY, FILLED]
        .into_iter()
        .filter(move |&case| can_be[case])
}
