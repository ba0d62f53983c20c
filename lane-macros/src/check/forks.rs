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

/// Something for each of the two things that a cell can be: `[empty, filled]`.
pub(super) type Either<T> = [T; 2];

/// What some chain of forks makes possible for one lane and one capability.
#[derive(Clone, Copy, Default)]
pub(super) struct Possible {
    /// The least depth at which the cell can be so.
    pub(super) depth: Either<Option<u32>>,
    /// A parent that can start the lane while its own cell is so.
    pub(super) parent: Either<Option<Parent>>,
}

pub(super) struct Forks<'a> {
    lanes: &'a Lanes,
    /// For each lane, the lanes that list it.
    children: Vec<Vec<usize>>,
    /// This has each child without `#[parents]` too. Any lane may start one, but none can do more
    /// than an outsider.
    children_of_outsiders: Vec<usize>,
}

impl<'a> Forks<'a> {
    pub(super) fn new(lanes: &'a Lanes) -> Self {
        let mut children = vec![Vec::new(); lanes.list.len()];
        let mut children_of_outsiders = Vec::new();
        for (row, lane) in lanes.live().filter(|(_, it)| it.is_child) {
            for &parent in lane.parents.iter().flat_map(|it| &it.lanes.rows) {
                children[parent].push(row);
            }
            if lane.parents.as_ref().is_none_or(|it| it.plugins) {
                children_of_outsiders.push(row);
            }
        }
        Self {
            lanes,
            children,
            children_of_outsiders,
        }
    }

    /// Searches breadth first, so each case is met at its least depth, where `max_depth` allows the
    /// most. `outcomes` says what a row's cell can be, given whether its parent's is filled.
    pub(super) fn search(
        &self,
        outsider: Either<bool>,
        outcomes: &dyn Fn(usize, bool) -> Either<bool>,
    ) -> Vec<Possible> {
        let cases = |can_be: Either<bool>| [0, 1].into_iter().filter(move |&case| can_be[case]);
        let mut found = vec![Possible::default(); self.lanes.list.len()];
        let mut queue = VecDeque::new();
        for (row, _) in self.lanes.live().filter(|(_, it)| !it.is_child) {
            for case in cases(outcomes(row, false)) {
                found[row].depth[case] = Some(0);
                queue.push_back((Parent::Lane(row), case, 0));
            }
        }
        queue.extend(cases(outsider).map(|case| (Parent::Outsider, case, 0)));
        while let Some((parent, case, depth)) = queue.pop_front() {
            let children = match parent {
                Parent::Lane(row) => &self.children[row],
                Parent::Outsider => &self.children_of_outsiders,
            };
            for &child in children.iter().filter(|&&it| self.allows(it, depth)) {
                found[child].parent[case].get_or_insert(parent);
                for outcome in cases(outcomes(child, case == 1)) {
                    if found[child].depth[outcome].is_none() {
                        found[child].depth[outcome] = Some(depth + 1);
                        queue.push_back((Parent::Lane(child), outcome, depth + 1));
                    }
                }
            }
        }
        found
    }

    /// Whether `max_depth` lets a parent at this depth start the lane.
    pub(super) fn allows(&self, child: usize, parent_depth: u32) -> bool {
        let parents = self.lanes.list[child].parents.as_ref();
        parents
            .and_then(|it| it.max_depth)
            .is_none_or(|most| parent_depth < most)
    }
}
