//! Runs a store's blocking calls on other threads, and keeps count of those that nobody awaits.

use std::collections::{HashMap, hash_map::Entry};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};
use std::{mem, thread};

use super::mailbox::{self, Receiver, Sender, lock};
use super::{Error, format::record_name};

/// Starts `job` on a pool of threads. It runs to its end whether or not anyone waits for it.
pub(super) fn spawn<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    spawn_holding((), job)
}

/// Drops `held` last of all, after a result that nobody wants.
fn spawn_holding<T: Send + 'static>(
    held: impl Send + 'static,
    job: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    let (sender, receiver) = mailbox::channel();
    let run = move || {
        sender.send(panic::catch_unwind(AssertUnwindSafe(job)));
        drop(held);
    };
    blocking::unblock(run).detach();
    Task(receiver)
}

/// A job's result. Taking it passes on a panic in the job.
pub(super) struct Task<T>(Receiver<thread::Result<T>>);

impl<T> Task<T> {
    pub(super) fn wait(&self) -> T {
        self.0.wait().unwrap_or_else(|it| panic::resume_unwind(it))
    }

    pub(super) async fn finish(&self) -> T {
        let result = self.0.receive().await;
        result.unwrap_or_else(|it| panic::resume_unwind(it))
    }
}

/// The openings and endings that one [`Records`](super::Records) has under way.
///
/// Nothing waits for them on the pool: enough such waits would leave it no thread to run them.
#[derive(Default)]
pub(super) struct Background(Mutex<State>);

#[derive(Default)]
struct State {
    all: Jobs,
    /// Those that are about to free a record, by its name.
    closing: HashMap<String, Jobs>,
    /// The first ending since the last flush that failed with nobody to tell.
    failure: Option<Error>,
}

#[derive(Default)]
struct Jobs {
    count: usize,
    waiters: Vec<Sender<()>>,
}

/// Counts as one job while it lives.
struct Ticket {
    background: Arc<Background>,
    closing: Option<String>,
}

impl Background {
    /// Starts a job whose result holds a claim, which must be given up if the caller has left.
    pub(super) fn open<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        spawn_holding(self.ticket(None), job)
    }

    /// Starts a job that frees the record `name`.
    pub(super) fn close(self: &Arc<Self>, name: String, job: impl FnOnce() + Send + 'static) {
        spawn_holding(self.ticket(Some(name)), job);
    }

    pub(super) fn note_failure(&self, error: Error) {
        lock(&self.0).failure.get_or_insert(error);
    }

    pub(super) fn take_failure(&self) -> Result<(), Error> {
        lock(&self.0).failure.take().map_or(Ok(()), Err)
    }

    /// So that a task which drops its handle and turns to the key again does not find itself there.
    pub(super) fn when_closed(&self, key: &str) -> Receiver<()> {
        let name = record_name(key);
        let mut state = lock(&self.0);
        let closing = state.closing.get_mut(&name);
        closing.unwrap_or(&mut Jobs::default()).when_done()
    }

    pub(super) fn when_idle(&self) -> Receiver<()> {
        lock(&self.0).all.when_done()
    }

    fn ticket(self: &Arc<Self>, closing: Option<String>) -> Ticket {
        let mut state = lock(&self.0);
        state.all.count += 1;
        if let Some(name) = &closing {
            state.closing.entry(name.clone()).or_default().count += 1;
        }
        let background = Arc::clone(self);
        Ticket {
            background,
            closing,
        }
    }
}

impl Jobs {
    fn when_done(&mut self) -> Receiver<()> {
        let (sender, receiver) = mailbox::channel();
        match self.count {
            0 => sender.send(()),
            _ => self.waiters.push(sender),
        }
        receiver
    }

    /// Gives those who are now to be told.
    fn finish_one(&mut self) -> Vec<Sender<()>> {
        self.count -= 1;
        match self.count {
            0 => mem::take(&mut self.waiters),
            _ => Vec::new(),
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut state = lock(&self.background.0);
        let mut waiters = state.all.finish_one();
        if let Some(Entry::Occupied(mut jobs)) =
            self.closing.take().map(|it| state.closing.entry(it))
        {
            waiters.extend(jobs.get_mut().finish_one());
            if jobs.get().count == 0 {
                jobs.remove();
            }
        }
        drop(state);
        for waiter in waiters {
            waiter.send(());
        }
    }
}
