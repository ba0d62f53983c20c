//! Holds the keys that are not settled, in the order in which they are to be looked at.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use super::job::{Job, LONGEST_WATCH};

/// The most keys in one look at the store.
const LARGEST_LOOK: usize = 1024;

/// So few keys cost little to contend for, and keep their order.
const TOO_FEW_TO_SHUFFLE: usize = 32;

pub(super) struct Queue {
    /// The keys that can be looked at now, the next first.
    ready: VecDeque<Job>,
    /// Those that are running or pausing, by when to look again and then by position.
    later: BTreeMap<(Instant, usize), Job>,
    /// While there are ready keys for the workers, the later ones are left alone until this time. By then
    /// most short jobs have ended, and cost the store one look each.
    next_watch: Instant,
    set_aside: Vec<Job>,
    /// How many ready keys it has lately taken to find one to hand out.
    keys_per_worker: usize,
    is_shuffled: bool,
}

impl Queue {
    pub(super) fn new(keys: impl Iterator<Item = String>) -> Self {
        let job = |(position, key)| Job::new(position, key);
        Self {
            ready: keys.enumerate().map(job).collect(),
            later: BTreeMap::new(),
            next_watch: Instant::now(),
            set_aside: Vec::new(),
            keys_per_worker: 1,
            is_shuffled: false,
        }
    }

    /// The keys whose time has come, then enough ready ones for this many workers.
    pub(super) fn take(&mut self, workers: usize) -> Vec<Job> {
        let now = Instant::now();
        let mut jobs = Vec::new();
        let is_watching = self.ready.is_empty() || self.next_watch <= now;
        // Half at most, so that many running keys do not hold up the ready ones.
        while is_watching
            && jobs.len() < LARGEST_LOOK / 2
            && let Some(next) = self.later.first_entry()
            && next.key().0 <= now
        {
            jobs.push(next.remove());
        }
        if is_watching && jobs.len() < LARGEST_LOOK / 2 {
            self.next_watch = now + LONGEST_WATCH;
        }
        let room = (LARGEST_LOOK - jobs.len()).min(self.ready.len());
        let wanted = workers.saturating_mul(self.keys_per_worker);
        jobs.extend(self.ready.drain(..wanted.min(room)));
        jobs
    }

    /// The last look found too few keys to hand out, as when most are settled.
    pub(super) fn look_further(&mut self) {
        self.keys_per_worker = (self.keys_per_worker * 2).min(LARGEST_LOOK);
    }

    /// Takes back the keys that the last look did not need, to be the first of the next.
    pub(super) fn put_back(&mut self, jobs: Vec<Job>) {
        if !jobs.is_empty() {
            self.keys_per_worker = self.keys_per_worker.div_ceil(2);
        }
        for job in jobs.into_iter().rev() {
            self.ready.push_front(job);
        }
    }

    pub(super) fn look_again_in(&mut self, pause: Duration, job: Job) {
        self.later
            .insert((Instant::now() + pause, job.position), job);
    }

    pub(super) fn set_aside(&mut self, job: Job) {
        self.set_aside.push(job);
    }

    pub(super) fn bring_back_those_set_aside(&mut self) {
        self.ready.extend(self.set_aside.drain(..));
    }

    /// Workers that all went through the keys in one order would all want the same key next.
    pub(super) fn make_way_for_other_workers(&mut self) {
        if !self.is_shuffled && self.ready.len() > TOO_FEW_TO_SHUFFLE {
            fastrand::shuffle(self.ready.make_contiguous());
            self.is_shuffled = true;
        }
    }

    /// How long it is until a running or pausing key is to be looked at, if there is one.
    pub(super) fn time_to_next(&self) -> Option<Duration> {
        let ((due, _), _) = self.later.first_key_value()?;
        Some(due.saturating_duration_since(Instant::now()))
    }
}
