//! Runs a store's blocking calls on other threads, and keeps count of those that hold a claim.
//!
//! Such a call may outlive its caller: a dropped handle's ending does, and so does a cancelled
//! `open_async`. The count lets `flush`, and the next call about the same key, wait for it.

mod pool;

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use async_channel::{Receiver, RecvError, Sender};

use super::{Error, format::record_name, lock};
use pool::spawn_holding;
pub(super) use pool::{Task, spawn};

/// The calls that one [`Records`](super::Records) has under way and that hold a claim.
///
/// Nothing waits for them on the pool: enough such waits would leave it no thread to run them.
#[derive(Default)]
pub(crate) struct Background(Mutex<State>);

#[derive(Default)]
struct State {
    all: Calls,
    /// By the name of the record that they hold.
    by_name: HashMap<String, Calls>,
    /// The first ending since the last flush that failed with nobody to tell.
    failure: Option<Error>,
}

#[derive(Default)]
struct Calls {
    count: usize,
    /// Nothing is ever sent. Dropping a sender closes its channel, which wakes the waiter.
    waiters: Vec<Sender<Infallible>>,
}

/// The moment at which some calls are done. `None` if there were none.
pub(crate) struct Done(Option<Receiver<Infallible>>);

/// Counts as one call while it lives.
struct Ticket {
    background: Arc<Background>,
    name: String,
}

impl Background {
    /// Starts a call that holds the record `name`. If its caller has left, it counts until its result is
    /// dropped, since that may hold the record too.
    pub(crate) fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        name: String,
        call: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let mut state = lock(&self.0);
        state.all.count += 1;
        state.by_name.entry(name.clone()).or_default().count += 1;
        drop(state);
        let background = Arc::clone(self);
        spawn_holding(Ticket { background, name }, call)
    }

    pub(crate) fn note_failure(&self, error: Error) {
        lock(&self.0).failure.get_or_insert(error);
    }

    pub(crate) fn take_failure(&self) -> Result<(), Error> {
        lock(&self.0).failure.take().map_or(Ok(()), Err)
    }

    /// The moment when no call holds `key`. A task that drops a handle or cancels a call, and then
    /// opens the key again, waits for this so that it is not refused by its own claim.
    pub(crate) fn done_with(&self, key: &str) -> Done {
        let name = record_name(key);
        let mut state = lock(&self.0);
        state.by_name.get_mut(&name).map_or(Done(None), Calls::done)
    }

    pub(crate) fn done_with_all(&self) -> Done {
        lock(&self.0).all.done()
    }
}

impl Calls {
    fn done(&mut self) -> Done {
        if self.count == 0 {
            return Done(None);
        }
        let (sender, receiver) = async_channel::bounded(1);
        self.waiters.push(sender);
        Done(Some(receiver))
    }

    /// Counts one call as done. If it was the last, gives the waiters, for the caller to drop.
    fn finish_one(&mut self) -> Vec<Sender<Infallible>> {
        self.count -= 1;
        match self.count {
            0 => std::mem::take(&mut self.waiters),
            _ => Vec::new(),
        }
    }
}

impl Done {
    pub(crate) fn wait(self) {
        if let Some(receiver) = self.0 {
            let Err(RecvError) = receiver.recv_blocking();
        }
    }

    pub(crate) async fn wait_async(self) {
        if let Some(receiver) = self.0 {
            let Err(RecvError) = receiver.recv().await;
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut state = lock(&self.background.0);
        let mut waiters = state.all.finish_one();
        if let Some(calls) = state.by_name.get_mut(&self.name) {
            waiters.extend(calls.finish_one());
            if calls.count == 0 {
                state.by_name.remove(&self.name);
            }
        }
        // The lock goes first, since a woken waiter may poll at once, on this thread.
        drop(state);
        drop(waiters);
    }
}
