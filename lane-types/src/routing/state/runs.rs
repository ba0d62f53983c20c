//! The forest of runs, with the totals that each keeps of the lanes below it.

use std::ops::{Index, IndexMut};
use std::{iter, vec, vec::Vec};

use super::index::IdIndex;

use super::table::{Key, Table};
use super::{Directory, Phase, Run};
use crate::routing::{Cost, Usd};

#[derive(Debug, Clone, Default)]
pub(crate) struct Runs {
    table: Table<Run>,
    by_lane: IdIndex<Run>,
    by_child: IdIndex<Run>,
}

impl Runs {
    pub(crate) fn find(&self, id: &str) -> Option<Key<Run>> {
        self.table.find(id)
    }

    pub(crate) fn find_lane(&self, id: &str) -> Option<Key<Run>> {
        self.by_lane.find(id, |key| self[key].lane_id() == Some(id))
    }

    /// A retired child's id stays taken until its tree is forgotten.
    pub(crate) fn find_child(&self, id: &str) -> Option<Key<Run>> {
        self.by_child
            .find(id, |key| self[key].child_id() == Some(id))
    }

    /// Oldest first, so a lead comes before its lanes.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Run> {
        self.table.iter()
    }

    /// `run`, then each lead above it.
    pub(crate) fn upwards<'a>(&'a self, run: &'a Run) -> impl Iterator<Item = &'a Run> {
        iter::successors(Some(run), |run| Some(&self[run.lead()?]))
    }

    /// How many leads are above `run`.
    pub(crate) fn depth(&self, run: &Run) -> usize {
        self.upwards(run).count() - 1
    }

    /// `root` and everything below it, each lane right after its lead or an elder's last lane.
    pub(crate) fn subtree(&self, root: Key<Run>) -> Vec<Key<Run>> {
        let mut ahead = vec![root];
        iter::from_fn(|| {
            let key = ahead.pop()?;
            ahead.extend(self[key].opened.iter().rev());
            Some(key)
        })
        .collect()
    }

    /// The caller has seen that none of the run's ids is in use.
    pub(crate) fn insert(&mut self, run: Run, directory: &mut Directory) -> Key<Run> {
        let key = self.table.insert(run);
        let run = &self.table[key];
        let Some(lane) = &run.lane else {
            directory.keep(run.space);
            return key;
        };
        let age = self.table.age(key);
        run.spaces()
            .for_each(|space| directory.show(age, key, space));
        self.by_lane.insert(&*lane.terms.id, key);
        if let Some(child) = run.child() {
            self.by_child.insert(&*child.id, key);
        }
        let (lead, live, cost) = (lane.lead, run.is_live(), run.own_cost().usd);
        self[lead].opened.push(key);
        self[lead].live_lanes += usize::from(live);
        self.roll_up(key, Usd::ZERO, cost);
        key
    }

    /// The caller removes the run's whole tree.
    pub(crate) fn remove(&mut self, key: Key<Run>, directory: &mut Directory) -> Run {
        let age = self.table.age(key);
        let run = self.table.remove(key);
        if let Some(lane) = &run.lane {
            run.spaces().for_each(|space| directory.hide(age, space));
            self.by_lane.remove(&*lane.terms.id, key);
        }
        if let Some(child) = run.child() {
            self.by_child.remove(&*child.id, key);
        }
        run
    }

    /// The caller has seen that the run is live.
    pub(crate) fn end(&mut self, key: Key<Run>, ending: Phase) {
        self[key].progress.phase = ending;
        if let Some(lead) = self[key].lead() {
            self[lead].live_lanes -= 1;
        }
    }

    pub(crate) fn set_cost(&mut self, key: Key<Run>, cost: Cost) {
        let old = self[key].progress.cost.replace(cost).unwrap_or_default();
        self.roll_up(key, old.usd, cost.usd);
    }

    fn roll_up(&mut self, mut key: Key<Run>, old: Usd, new: Usd) {
        while let Some(lead) = self[key].lead() {
            self[lead].lanes_cost = self[lead].lanes_cost.with_part_changed(old, new);
            key = lead;
        }
    }
}

impl Index<Key<Run>> for Runs {
    type Output = Run;

    fn index(&self, key: Key<Run>) -> &Run {
        &self.table[key]
    }
}

impl IndexMut<Key<Run>> for Runs {
    fn index_mut(&mut self, key: Key<Run>) -> &mut Run {
        &mut self.table[key]
    }
}
