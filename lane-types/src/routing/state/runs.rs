//! The forest of runs, with the totals that each keeps of the lanes below it.

use std::iter;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;

use super::table::{Key, Table, remove_and_shrink};
use super::{Directory, Phase, Run};
use crate::routing::event::{Ask, State};
use crate::routing::{Cost, ParticipantId, TaskId};

#[derive(Debug, Clone, Default)]
pub(crate) struct Runs {
    table: Table<Run>,
    by_lane: HashMap<TaskId, Key<Run>>,
    by_child: HashMap<ParticipantId, Key<Run>>,
}

impl Runs {
    pub(crate) fn find(&self, id: &str) -> Option<Key<Run>> {
        self.table.find(id)
    }

    pub(crate) fn find_lane(&self, id: &str) -> Option<Key<Run>> {
        self.by_lane.get(id).copied()
    }

    /// A retired child's id stays taken until its lane is forgotten.
    pub(crate) fn find_child(&self, id: &str) -> Option<Key<Run>> {
        self.by_child.get(id).copied()
    }

    /// Oldest first, so a lead comes before its lanes.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Run> {
        self.table.iter()
    }

    /// `run`, then each lead above it.
    pub(crate) fn upwards<'a>(&'a self, run: &'a Run) -> impl Iterator<Item = &'a Run> {
        iter::successors(Some(run), |run| Some(&self[run.lead()?]))
    }

    /// The nearest run whose pause holds `run`, which may be `run` itself.
    pub(crate) fn paused_by<'a>(&'a self, run: &'a Run) -> Option<&'a Run> {
        match run.phase {
            Phase::Live { paused: true, .. } => Some(run),
            Phase::Live { .. } => self.upwards(run).find(|above| above.pauses_lanes),
            _ => None,
        }
    }

    pub(crate) fn state(&self, run: &Run) -> State {
        match &run.phase {
            Phase::Live { asks, .. } if asks.is_empty() && self.paused_by(run).is_none() => {
                State::Running
            }
            Phase::Live { .. } => State::Waiting,
            Phase::Completed { .. } => State::Completed,
            Phase::Failed { .. } => State::Failed,
            Phase::Cancelled => State::Cancelled,
        }
    }

    /// How many leads are above `run`.
    pub(crate) fn depth(&self, run: &Run) -> usize {
        self.upwards(run).count() - 1
    }

    /// `top` and the lanes below it, depth first and oldest first. A run that fails `enter` is left
    /// out with all below it.
    pub(crate) fn subtree(
        &self,
        top: Key<Run>,
        enter: fn(&Run) -> bool,
    ) -> impl Iterator<Item = Key<Run>> {
        let mut ahead = vec![top];
        iter::from_fn(move || {
            while let Some(key) = ahead.pop() {
                let run = &self[key];
                if enter(run) {
                    ahead.extend(run.opened.iter().rev());
                    return Some(key);
                }
            }
            None
        })
    }

    /// The caller has seen that none of the run's ids is in use. Its `lanes_cost` is that of its
    /// forgotten lanes.
    pub(crate) fn insert(&mut self, mut run: Run, directory: &mut Directory) -> Key<Run> {
        run.open_asks = run.asks().len();
        let key = self.table.insert(run);
        let run = &self.table[key];
        directory.list(key, run);
        let Some(lane) = &run.lane else { return key };
        self.by_lane.insert(lane.info.id.clone(), key);
        if let Some(child) = run.child() {
            self.by_child.insert(child.id.clone(), key);
        }
        let live = u32::from(run.is_live());
        let asks = run.open_asks;
        let cost = run.own_cost().usd + run.lanes_cost;
        let lead = lane.lead;
        self[lead].opened.insert(key);
        self[lead].live_lanes += live;
        self.for_each_lead(key, |lead| {
            lead.live_below += live;
            lead.open_asks += asks;
            lead.lanes_cost = lead.lanes_cost + cost;
        });
        key
    }

    /// The caller has seen that the run has ended, and has removed its lanes. The totals above it
    /// keep its cost.
    pub(crate) fn remove(&mut self, key: Key<Run>, directory: &mut Directory) -> Run {
        let run = self.table.remove(key);
        directory.unlist(key, &run);
        if let Some(lane) = &run.lane {
            self[lane.lead].opened.remove(&key);
            remove_and_shrink(&mut self.by_lane, &lane.info.id);
        }
        if let Some(child) = run.child() {
            remove_and_shrink(&mut self.by_child, &child.id);
        }
        run
    }

    /// The caller has seen that the run is live.
    pub(crate) fn end(&mut self, key: Key<Run>, ending: Phase) {
        let run = &mut self[key];
        let asks = run.asks().len();
        run.phase = ending;
        run.open_asks -= asks;
        if let Some(lane) = &mut run.lane {
            lane.passed_on = None;
            let lead = lane.lead;
            self[lead].live_lanes -= 1;
        }
        self.for_each_lead(key, |lead| {
            lead.live_below -= 1;
            lead.open_asks -= asks;
        });
    }

    /// Opens or closes an ask on a live run, and says whether that was a change.
    pub(crate) fn set_ask(&mut self, key: Key<Run>, ask: Ask, open: bool) -> bool {
        let Phase::Live { asks, .. } = &mut self[key].phase else {
            return false;
        };
        let changed = if open {
            asks.insert(ask)
        } else {
            asks.remove(&ask)
        };
        if changed {
            let count = |run: &mut Run| {
                if open {
                    run.open_asks += 1;
                } else {
                    run.open_asks -= 1;
                }
            };
            count(&mut self[key]);
            self.for_each_lead(key, count);
        }
        changed
    }

    pub(crate) fn set_cost(&mut self, key: Key<Run>, cost: Cost) {
        let old = self[key].cost.replace(cost).unwrap_or_default();
        self.for_each_lead(key, |lead| {
            lead.lanes_cost = lead.lanes_cost.with_part_changed(old.usd, cost.usd);
        });
    }

    fn for_each_lead(&mut self, mut key: Key<Run>, update: impl Fn(&mut Run)) {
        while let Some(lead) = self[key].lead() {
            update(&mut self[lead]);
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
