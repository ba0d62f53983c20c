//! Answers all the workers that wait for a key with one look at the store.
//!
//! The look starts after they asked, and nothing from it is kept for later workers. So no key is handed
//! out that was settled before its worker asked.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use async_channel::{Receiver, Sender};

use super::hand_outs::BacklogId;
use super::job::{self, Job, Verdict};
use super::look::{Looker, Seen, Sighting};
use super::{Unfinished, WhyUnfinished, queue::Queue};
use crate::durability::{Ending, Error, Records, background, lock, opening::Opener};

/// After a look for several workers, the dealer rests for this many times as long as the look took.
const REST_PER_LOOK: u32 = 4;
const LONGEST_REST: Duration = Duration::from_millis(10);

pub(super) struct Dealer {
    id: BacklogId,
    looker: Looker,
    pub(super) max_attempts: AtomicU64,
    line: Mutex<Line>,
    /// Locked for as long as the store is asked, and only by the one thread that deals.
    queue: Mutex<Queue>,
    pub(super) tally: Mutex<Tally>,
}

/// The workers that have asked since the last look began.
#[derive(Default)]
struct Line {
    workers: Workers,
    is_being_served: bool,
}

type Workers = VecDeque<Sender<Answer>>;

#[derive(Clone)]
pub(super) enum Answer {
    /// What `next_key` returns.
    Final(Result<Option<String>, Error>),
    AskAgainIn(Duration),
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) completed: usize,
    /// By each key's position.
    pub(super) unfinished: BTreeMap<usize, Unfinished>,
}

impl Dealer {
    pub(super) fn new(
        records: &Records,
        lane: Opener,
        keys: impl Iterator<Item = String>,
        max_attempts: u64,
    ) -> Self {
        let records = records.for_the_pool();
        Self {
            id: BacklogId::unique(),
            looker: Looker { records, lane },
            max_attempts: max_attempts.into(),
            line: Mutex::default(),
            queue: Mutex::new(Queue::new(keys)),
            tally: Mutex::default(),
        }
    }

    pub(super) fn max_attempts(&self) -> u64 {
        self.max_attempts.load(Ordering::Relaxed)
    }

    pub(super) fn ask(self: &Arc<Self>) -> Receiver<Answer> {
        let (sender, answer) = async_channel::bounded(1);
        let mut line = lock(&self.line);
        line.workers.push_back(sender);
        if !line.is_being_served {
            line.is_being_served = true;
            let dealer = Arc::clone(self);
            background::spawn(move || dealer.serve());
        }
        answer
    }

    pub(super) fn forget_hand_outs(&self) {
        self.looker.records.hand_outs.forget_backlog(self.id);
    }

    pub(super) fn panicked(&self) -> Error {
        let place = self.looker.records.store.locate(None);
        Error::store(place, io::Error::other("the store panicked"))
    }

    /// Runs until no worker waits.
    fn serve(&self) {
        let mut queue = lock(&self.queue);
        let mut workers = Workers::new();
        let mut has_tried_those_set_aside = false;
        while self.admit(&mut workers) {
            let began = Instant::now();
            let is_crowded = workers.len() > 1;
            let mut jobs = VecDeque::from(queue.take(workers.len()));
            let answer_for_all = if !jobs.is_empty() {
                let deal = AssertUnwindSafe(|| self.deal(&mut jobs, &mut workers, &mut queue));
                let dealt = panic::catch_unwind(deal).unwrap_or_else(|_| Err(self.panicked()));
                queue.put_back(jobs.into());
                dealt.err().map(|error| Answer::Final(Err(error)))
            } else if let Some(pause) = queue.time_to_next() {
                Some(Answer::AskAgainIn(pause))
            } else if has_tried_those_set_aside {
                Some(Answer::Final(Ok(None)))
            } else {
                // One may have been mended since, or opened at last by a slow worker.
                queue.bring_back_those_set_aside();
                has_tried_those_set_aside = true;
                None
            };
            if let Some(answer) = answer_for_all {
                for worker in workers.drain(..) {
                    let _ = worker.try_send(answer.clone());
                }
            }
            has_tried_those_set_aside &= !workers.is_empty();
            // Otherwise busy workers would keep the store looking, and claiming, a key or two at a time.
            if is_crowded && workers.is_empty() {
                thread::sleep((REST_PER_LOOK * began.elapsed()).min(LONGEST_REST));
            }
        }
    }

    /// Adds those who have asked, drops those who have left, and says whether any remain.
    fn admit(&self, workers: &mut Workers) -> bool {
        let mut line = lock(&self.line);
        workers.append(&mut line.workers);
        workers.retain(|worker| !worker.is_closed());
        line.is_being_served = !workers.is_empty();
        line.is_being_served
    }

    /// Takes each job that it decides on from `jobs`, so that no failure loses the others.
    fn deal(
        &self,
        jobs: &mut VecDeque<Job>,
        workers: &mut Workers,
        queue: &mut Queue,
    ) -> Result<(), Error> {
        let keys: Vec<_> = jobs.iter().map(|job| &*job.key).collect();
        for sighting in self.looker.at_many(&keys)? {
            let job = jobs.front_mut().expect("there is a sighting for each job");
            if workers.is_empty() && !is_decisive(sighting.as_ref()) {
                jobs.rotate_left(1);
                continue;
            }
            let sighting = sighting.unwrap_or_else(|| self.looker.at_one(&job.key));
            let verdict = self.judge(job, sighting, queue)?;
            let job = jobs.pop_front().expect("it was just judged");
            self.carry_out(verdict, job, workers, queue);
        }
        if !workers.is_empty() {
            queue.look_further();
        }
        Ok(())
    }

    /// Fails only if the store as a whole does.
    fn judge(
        &self,
        job: &mut Job,
        sighting: Sighting,
        queue: &mut Queue,
    ) -> Result<Verdict, Error> {
        let outcome = match sighting {
            Ok(Seen::Completed) => return Ok(Verdict::Completed),
            Ok(Seen::Running) => {
                if !job.was_ever_handed_out {
                    queue.make_way_for_other_workers();
                }
                return Ok(job.when_held());
            }
            Ok(Seen::Glimpsed(outcome)) if !is_final(outcome.ending.as_ref()) => {
                let whole = self.looker.at_whole(&job.key, &outcome);
                return self.judge(job, whole, queue);
            }
            Ok(Seen::Glimpsed(outcome) | Seen::Idle(outcome)) => outcome,
            Err(error @ Error::Store { .. }) if self.looker.check_store().is_err() => {
                return Err(error);
            }
            Err(error) => return Ok(job.when_failing(error)),
        };
        if let Some(verdict) = job::settlement(&outcome, self.max_attempts()) {
            return Ok(verdict);
        }
        if job.has_come_back(&outcome) {
            let probe = job.probe.take();
            let probe = probe.unwrap_or_else(|| self.looker.start_probe(&job.key));
            let Some(is_claimed) = probe.answer() else {
                return Ok(job.when_probing(probe));
            };
            match is_claimed {
                Ok(true) => return Ok(job.when_held()),
                Ok(false) => {}
                Err(error) => return self.judge(job, Err(error), queue),
            }
        }
        Ok(job.when_free(&outcome))
    }

    fn carry_out(&self, verdict: Verdict, mut job: Job, workers: &mut Workers, queue: &mut Queue) {
        let mut tally = lock(&self.tally);
        tally.unfinished.remove(&job.position);
        match verdict {
            Verdict::Completed => tally.completed += 1,
            Verdict::Unfinished(why) => {
                let is_set_aside = matches!(
                    why,
                    WhyUnfinished::CannotOpen(_) | WhyUnfinished::NotAttempted
                );
                let key = job.key.clone();
                tally
                    .unfinished
                    .insert(job.position, Unfinished { key, why });
                if is_set_aside {
                    queue.set_aside(job);
                }
            }
            Verdict::LookAgainIn(pause) => queue.look_again_in(pause, job),
            Verdict::HandOut => {
                // A waker may poll its task at once, on this thread.
                drop(tally);
                let answer = Answer::Final(Ok(Some(job.key.clone())));
                // Noted first, since the worker may open the key at once.
                let hand_outs = &self.looker.records.hand_outs;
                hand_outs.note(self.id, &job.key, job.attempt);
                let mut next_workers = std::iter::from_fn(|| workers.pop_front());
                let is_taken = next_workers.any(|worker| worker.try_send(answer.clone()).is_ok());
                let pause = if is_taken {
                    job.note_hand_out()
                } else {
                    hand_outs.forget_newest(&job.key);
                    Duration::ZERO
                };
                queue.look_again_in(pause, job);
            }
        }
    }
}

/// Whether it decides a key's fate with no further call to the store, and no worker.
fn is_decisive(sighting: Option<&Sighting>) -> bool {
    match sighting {
        Some(Ok(Seen::Idle(outcome) | Seen::Glimpsed(outcome))) => {
            is_final(outcome.ending.as_ref())
        }
        Some(_) => true,
        None => false,
    }
}

fn is_final(ending: Option<&Ending>) -> bool {
    matches!(ending, Some(Ending::Completed | Ending::GivenUp { .. }))
}
