//! Runs a blocking call on another thread, for the `_async` calls of any runtime.

use std::panic::{self, AssertUnwindSafe};
use std::thread;

use async_channel::{Receiver, RecvError};

/// Starts `call` on a pool of threads. It runs to its end whether or not anyone waits for it.
pub(crate) fn spawn<T: Send + 'static>(call: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    spawn_holding((), call)
}

/// Like [`spawn`], and drops `held` last of all. If nobody wants the result, that is dropped first.
pub(super) fn spawn_holding<T: Send + 'static>(
    held: impl Send + 'static,
    call: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    let (sender, receiver) = async_channel::bounded(1);
    let run = move || {
        drop(sender.try_send(panic::catch_unwind(AssertUnwindSafe(call))));
        drop(sender);
        drop(held);
    };
    blocking::unblock(run).detach();
    Task(receiver)
}

/// A call's result. Taking it passes on a panic in the call.
pub(crate) struct Task<T>(Receiver<thread::Result<T>>);

impl<T> Task<T> {
    pub(crate) fn wait(&self) -> T {
        Self::unpack(self.0.recv_blocking())
    }

    pub(crate) fn take_if_done(&self) -> Option<T> {
        let result = self.0.try_recv().ok()?;
        Some(Self::unpack(Ok(result)))
    }

    /// If this is cancelled, the result stays here.
    pub(crate) async fn finish(&self) -> T {
        Self::unpack(self.0.recv().await)
    }

    fn unpack(received: Result<thread::Result<T>, RecvError>) -> T {
        let result = received.expect("the pool runs every call, and its result is taken once");
        result.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}
