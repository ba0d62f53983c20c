//! What the workers logged, and when the faults that excuse a loss were in force.

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, ops::Range, path::Path};

use serde::{Deserialize, Serialize};

/// Unix microseconds, which all the processes share.
pub(super) type Time = u128;

/// A line of a worker's log.
#[derive(Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) at: Time,
    /// A random number for the handle that it is about.
    pub(super) run: u64,
    pub(super) event: Event,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Event {
    Began {
        asked: Time,
        key: String,
        attempt: u64,
        kept: Vec<u64>,
    },
    /// A step, or with `None` the ending, is about to be written.
    Sent(Option<u64>),
    Acknowledged,
    Lost(String),
    /// An error that none of the faults accounts for.
    Failed(String),
}

/// What one handle did.
pub(super) struct Run {
    pub(super) worker: usize,
    pub(super) key: String,
    pub(super) attempt: u64,
    /// The steps that it carried on with.
    pub(super) kept: Vec<u64>,
    /// From asking for the key to getting the handle.
    pub(super) opening: Range<Time>,
    pub(super) writes: Vec<Write>,
    pub(super) loss: Option<(Time, String)>,
}

pub(super) struct Write {
    /// `None` is the ending.
    pub(super) step: Option<u64>,
    pub(super) sent: Time,
    pub(super) acknowledged: Option<Time>,
}

#[derive(Default)]
pub(super) struct History {
    pub(super) runs: BTreeMap<u64, Run>,
    pub(super) failures: Vec<String>,
    /// The workers that did not get back to work after a fault.
    pub(super) stuck: Vec<String>,
    /// When each of these workers was frozen.
    pub(super) freezes: Vec<(usize, Range<Time>)>,
    /// When there was no primary.
    pub(super) outages: Vec<Range<Time>>,
    /// When the primary took writes that the standby which replaced it may never have had.
    pub(super) lags: Vec<Range<Time>>,
    /// The most connections that the server went on showing for one worker.
    pub(super) most_connections: usize,
}

pub(super) fn now() -> Time {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    since_epoch.unwrap().as_micros()
}

/// The whole lines of a log that may still be growing.
pub(super) fn lines_of(log: &Path) -> Vec<Line> {
    let text = fs::read_to_string(log).unwrap();
    let whole = text
        .split_inclusive('\n')
        .filter(|line| line.ends_with('\n'));
    whole
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub(super) fn has_completed_since(log: &Path, since: Time) -> bool {
    let mut recent = History::default();
    for line in lines_of(log) {
        let is_new = matches!(line.event, Event::Began { asked, .. } if asked > since);
        if is_new || recent.runs.contains_key(&line.run) {
            recent.add(0, line);
        }
    }
    let mut writes = recent.runs.values().flat_map(|run| &run.writes);
    writes.any(|write| write.step.is_none() && write.acknowledged.is_some())
}

impl History {
    pub(super) fn add(&mut self, worker: usize, line: Line) {
        let Line { at, run, event } = line;
        match (event, self.runs.get_mut(&run)) {
            (Event::Failed(error), _) => self.failures.push(error),
            (
                Event::Began {
                    asked,
                    key,
                    attempt,
                    kept,
                },
                None,
            ) => {
                let began = Run {
                    worker,
                    key,
                    attempt,
                    kept,
                    opening: asked..at,
                    writes: Vec::new(),
                    loss: None,
                };
                self.runs.insert(run, began);
            }
            (Event::Sent(step), Some(run)) => run.writes.push(Write {
                step,
                sent: at,
                acknowledged: None,
            }),
            (Event::Acknowledged, Some(run)) => {
                run.writes.last_mut().unwrap().acknowledged = Some(at);
            }
            (Event::Lost(reason), Some(run)) => run.loss = Some((at, reason)),
            _ => panic!("the log of worker {worker} is out of order"),
        }
    }

    pub(super) fn summary(&self) -> String {
        let writes = self.runs.values().flat_map(|run| &run.writes);
        format!(
            "{} attempts, {} acknowledged writes, {} lost claims, {} failovers, {} connections at most",
            self.runs.len(),
            writes.filter(|write| write.acknowledged.is_some()).count(),
            self.runs.values().filter(|run| run.loss.is_some()).count(),
            self.outages.len(),
            self.most_connections,
        )
    }
}
