//! Runs a store's blocking calls on other threads, and keeps count of those that nobody awaits.

use std::collections::HashMap;
use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};
use std::thread;

use async_channel::{Receiver, RecvError, Sender};

use super::{Error, format::record_name, lock};

/// Starts `job` on a pool of threads. It runs to its end whether or not anyone waits for it.
pub(super) fn spawn<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    spawn_holding((), job)
}

/// Drops `held` last of all, after a result that nobody wants.
fn spawn_holding<T: Send + 'static>(
    held: impl Send + 'static,
    job: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    let (sender, receiver) = async_channel::bounded(1);
    let run = move || {
        drop(sender.try_send(panic::catch_unwind(AssertUnwindSafe(job))));
        drop(sender);
        drop(held);
    };
    blocking::unblock(run).detach();
    Task(receiver)
}

/// A job's result. Taking it passes on a panic in the job.
pub(super) struct Task<T>(Receiver<thread::Result<T>>);

impl<T> Task<T> {
    pub(super) fn wait(&self) -> T {
        Self::unpack(self.0.recv_blocking())
    }

    /// If this is cancelled, the result stays here.
    pub(super) async fn finish(&self) -> T {
        Self::unpack(self.0.recv().await)
    }

    fn unpack(received: Result<thread::Result<T>, RecvError>) -> T {
        let result = received.expect("the pool runs every job, and its result is taken once");
        result.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

/// The jobs that one [`Records`](super::Records) has under way and that hold a claim.
///
/// Nothing waits for them on the pool: enough such waits would leave it no thread to run them.
#[derive(Default)]
pub(crate) struct Background(Mutex<State>);

#[derive(Default)]
struct State {
    all: Jobs,
    /// By the name of the record that they hold.
    by_name: HashMap<String, Jobs>,
    /// The first ending since the last flush that failed with nobody to tell.
    failure: Option<Error>,
}

#[derive(Default)]
struct Jobs {
    count: usize,
    /// They are told by being dropped.
    waiters: Vec<Sender<Infallible>>,
}

/// The moment at which some jobs are done. `None` if there were none.
pub(super) struct Done(Option<Receiver<Infallible>>);

/// Counts as one job while it lives.
struct Ticket {
    background: Arc<Background>,
    name: String,
}

impl Background {
    /// Starts a job that holds the record `name`. If its caller has left, it counts until its result is
    /// dropped, since that may hold the record too.
    pub(super) fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        name: String,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let mut state = lock(&self.0);
        state.all.count += 1;
        state.by_name.entry(name.clone()).or_default().count += 1;
        drop(state);
        let background = Arc::clone(self);
        spawn_holding(Ticket { background, name }, job)
    }

    pub(super) fn note_failure(&self, error: Error) {
        lock(&self.0).failure.get_or_insert(error);
    }

    pub(super) fn take_failure(&self) -> Result<(), Error> {
        lock(&self.0).failure.take().map_or(Ok(()), Err)
    }

    /// So that a task which drops a handle or cancels a call, and turns to the key again, does not find
    /// itself there.
    pub(super) fn done_with(&self, key: &str) -> Done {
        let name = record_name(key);
        let mut state = lock(&self.0);
        state.by_name.get_mut(&name).map_or(Done(None), Jobs::done)
    }

    pub(super) fn done_with_all(&self) -> Done {
        lock(&self.0).all.done()
    }
}

impl Jobs {
    fn done(&mut self) -> Done {
        if self.count == 0 {
            return Done(None);
        }
        let (sender, receiver) = async_channel::bounded(1);
        self.waiters.push(sender);
        Done(Some(receiver))
    }

    /// Gives those who are now to be told.
    fn finish_one(&mut self) -> Vec<Sender<Infallible>> {
        self.count -= 1;
        match self.count {
            0 => std::mem::take(&mut self.waiters),
            _ => Vec::new(),
        }
    }
}

impl Done {
    pub(super) fn wait(self) {
        if let Some(receiver) = self.0 {
            let Err(RecvError) = receiver.recv_blocking();
        }
    }

    pub(super) async fn wait_async(self) {
        if let Some(receiver) = self.0 {
            let Err(RecvError) = receiver.recv().await;
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut state = lock(&self.background.0);
        let mut waiters = state.all.finish_one();
        if let Some(jobs) = state.by_name.get_mut(&self.name) {
            waiters.extend(jobs.finish_one());
            if jobs.count == 0 {
                state.by_name.remove(&self.name);
            }
        }
        // A waker may poll at once, on this thread.
        drop(state);
        drop(waiters);
    }
}
