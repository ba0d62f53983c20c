//! Hands out the keys of a job list that still need a worker.

use std::{
    collections::VecDeque,
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use super::{Attempt, Ending, Error, Records, mailbox::lock, owner::Opener, waiting::Pauses};
use crate::LaneType;

/// How soon a key is handed out again. It keeps a worker from spinning on one that it cannot open.
const REST: Duration = Duration::from_millis(100);

/// The keys that have yet to complete, from [`Records::backlog`].
///
/// Threads may share one, and any number of processes may each have their own over the same keys. A
/// key is only a hint: open it, and pass over it if it is busy or has completed since.
#[derive(Debug)]
pub struct Backlog {
    records: Records,
    lane: fn() -> Opener,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    /// The keys that nobody is asking the store about, the next first.
    unfinished: VecDeque<Job>,
    completed: usize,
    total: usize,
}

#[derive(Debug)]
struct Job {
    key: String,
    handed_out: Option<Instant>,
}

/// A key that is out of the queue, and goes back to it unless it has completed.
struct Turn<'a> {
    backlog: &'a Backlog,
    job: Option<Job>,
}

impl Records {
    /// A backlog of these keys, which the lane `L` works on until the latest attempt of each completes.
    pub fn backlog<L: LaneType>(
        &self,
        keys: impl IntoIterator<Item = impl Into<String>>,
    ) -> Backlog {
        let unfinished: VecDeque<_> = keys.into_iter().map(Job::new).collect();
        Backlog {
            records: self.clone(),
            lane: Opener::builtin::<L>,
            state: Mutex::new(State {
                total: unfinished.len(),
                completed: 0,
                unfinished,
            }),
        }
    }
}

impl Job {
    fn new(key: impl Into<String>) -> Self {
        let (key, handed_out) = (key.into(), None);
        Self { key, handed_out }
    }

    fn is_resting(&self) -> bool {
        self.handed_out.is_some_and(|it| it.elapsed() < REST)
    }
}

impl Backlog {
    /// A key that has neither completed nor a live writer, or `None` once all have completed.
    ///
    /// While every other key is running it waits, since a worker may die. A key that is handed out
    /// comes round again until it completes. One that the lane may not open is an error, even if it
    /// has completed.
    pub fn next_key(&self) -> Result<Option<String>, Error> {
        for pause in Pauses::within(Duration::MAX) {
            for turn in self.round() {
                let status = self.records.status_for(turn.key(), &(self.lane)())?;
                if let Some(key) = turn.finish(status) {
                    return Ok(Some(key));
                }
            }
            if self.is_done() {
                break;
            }
            thread::sleep(pause);
        }
        Ok(None)
    }

    /// [`next_key`](Self::next_key), without blocking.
    pub async fn next_key_async(&self) -> Result<Option<String>, Error> {
        for pause in Pauses::within(Duration::MAX) {
            for turn in self.round() {
                let lane = (self.lane)();
                let ask = move |records: &Records, key: &str| records.status_for(key, &lane);
                let status = self.records.elsewhere(turn.key(), ask).await?;
                if let Some(key) = turn.finish(status) {
                    return Ok(Some(key));
                }
            }
            if self.is_done() {
                break;
            }
            futures_timer::Delay::new(pause).await;
        }
        Ok(None)
    }

    /// How many of the keys have been seen to complete, by whichever worker.
    pub fn completed(&self) -> usize {
        lock(&self.state).completed
    }

    fn is_done(&self) -> bool {
        let state = lock(&self.state);
        state.completed == state.total
    }

    fn round(&self) -> impl Iterator<Item = Turn<'_>> {
        let waiting = lock(&self.state).unfinished.len();
        let turns = (0..waiting).map_while(|_| {
            let job = Some(lock(&self.state).unfinished.pop_front()?);
            Some(Turn { backlog: self, job })
        });
        turns.filter(|turn| !turn.job.as_ref().is_some_and(Job::is_resting))
    }
}

impl Turn<'_> {
    fn key(&self) -> &str {
        self.job.as_ref().map_or("", |job| &job.key)
    }

    /// Gives the key if it needs a worker.
    fn finish(mut self, latest: Option<Attempt>) -> Option<String> {
        match latest.map(|attempt| attempt.ending) {
            Some(Some(Ending::Completed)) => {
                lock(&self.backlog.state).completed += 1;
                self.job = None;
                None
            }
            Some(None) => None,
            _ => self.job.as_mut().map(|job| {
                job.handed_out = Some(Instant::now());
                job.key.clone()
            }),
        }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.backlog.state).unfinished.extend(self.job.take());
    }
}
