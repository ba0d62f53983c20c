//! The thread that runs the driver, and the way that other threads wait for it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::{io, mem, thread, time::Duration};

use tokio::{runtime, sync::oneshot};

use super::link::{Cause, Failure, Listener};
use crate::durability::lock;

/// A timeout is counted in this many waits. A process that was frozen past it has used up only one,
/// and so still gives the server a chance.
const WAITS: u32 = 4;

/// The thread ends when this is dropped.
pub(super) struct Driver {
    pub(super) runtime: runtime::Handle,
    _stop: oneshot::Sender<()>,
}

/// Where the driver sends the answer to a blocking call.
pub(super) struct Reply<T> {
    sender: mpsc::SyncSender<io::Result<T>>,
    news: Weak<Mutex<News>>,
}

/// The caller's end of a [`Reply`].
pub(crate) struct Awaited<T> {
    receiver: mpsc::Receiver<io::Result<T>>,
    news: Arc<Mutex<News>>,
}

#[derive(Default)]
struct News {
    has_progressed: bool,
    failure: Option<Failure>,
}

impl Driver {
    pub(super) fn start() -> io::Result<Self> {
        let (stop, stopped) = oneshot::channel();
        let (sender, started) = mpsc::sync_channel(1);
        // The runtime is made and dropped over there, since this thread may be another runtime's.
        let drive = move || match runtime::Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => {
                let _ = sender.send(Ok(runtime.handle().clone()));
                let _ = runtime.block_on(stopped);
            }
            Err(error) => drop(sender.send(Err(error))),
        };
        let thread = thread::Builder::new().name("lane-postgres".into());
        thread.spawn(drive)?;
        Ok(Self {
            runtime: started.recv().map_err(|_| stopped_early())??,
            _stop: stop,
        })
    }

    /// Blocks for work that keeps its own time.
    pub(super) fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> io::Result<T> {
        let (sender, result) = mpsc::sync_channel(1);
        self.runtime
            .spawn(async move { drop(sender.send(work.await)) });
        result.recv().map_err(|_| stopped_early())
    }
}

pub(super) fn reply<T>() -> (Reply<T>, Awaited<T>) {
    let (sender, receiver) = mpsc::sync_channel(1);
    let news = Arc::default();
    let reply = Reply {
        sender,
        news: Arc::downgrade(&news),
    };
    (reply, Awaited { receiver, news })
}

impl<T> Reply<T> {
    pub(super) fn send(&self, answer: io::Result<T>) {
        let _ = self.sender.try_send(answer);
    }

    /// Whether the call goes on after this failure. If not, the caller has been told of it.
    pub(super) fn outlasts(&self, failure: &Failure) -> bool {
        if failure.cause == Cause::Refused {
            self.send(Err(failure.clone().into()));
            return false;
        }
        self.note_failure(failure);
        true
    }

    /// Leaves the reason that the caller is to give if its time runs out.
    pub(super) fn note_failure(&self, failure: &Failure) {
        if let Some(news) = self.news.upgrade() {
            lock(&news).failure = Some(failure.clone());
        }
    }
}

impl<T: Send> Listener for Reply<T> {
    fn is_waiting(&self) -> bool {
        self.news.strong_count() > 0
    }

    fn note_progress(&self) {
        if let Some(news) = self.news.upgrade() {
            lock(&news).has_progressed = true;
        }
    }
}

impl<T> Awaited<T> {
    /// Blocks until the answer is here, or none of it has come for `timeout`. The error is then the
    /// call's last failure, or else what `other_reason` gives.
    pub(super) fn wait(
        self,
        timeout: Duration,
        other_reason: impl FnOnce() -> Option<Failure>,
    ) -> io::Result<T> {
        let mut waits = 0;
        while waits < WAITS {
            match self.receiver.recv_timeout(timeout / WAITS) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Disconnected) => return Err(stopped_early()),
                Err(RecvTimeoutError::Timeout) => waits += 1,
            }
            if mem::take(&mut lock(&self.news).has_progressed) {
                waits = 0;
            }
        }
        let failure = lock(&self.news).failure.take().or_else(other_reason);
        Err(failure.unwrap_or_else(Failure::silent).into())
    }
}

pub(super) fn stopped_early() -> io::Error {
    io::Error::other("the store's thread dropped the call")
}
