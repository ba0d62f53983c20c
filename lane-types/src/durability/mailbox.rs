//! Carries one value to a thread that blocks for it, or to a task that awaits it on any runtime.
//!
//! One end must both block and be polled, and wait a while without taking the value. The timed waits of
//! `oneshot` take it, and `async-channel` has none.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::{future, time::Duration};

pub(super) struct Sender<T>(Arc<Mailbox<T>>);

pub(super) struct Receiver<T>(Arc<Mailbox<T>>);

struct Mailbox<T> {
    slot: Mutex<Slot<T>>,
    filled: Condvar,
}

struct Slot<T> {
    value: Option<T>,
    waker: Option<Waker>,
    /// Whether a thread ever blocked for it. Waking none would still be a system call.
    has_blocked: bool,
}

pub(super) fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let mailbox = Arc::new(Mailbox {
        slot: Mutex::new(Slot {
            value: None,
            waker: None,
            has_blocked: false,
        }),
        filled: Condvar::new(),
    });
    (Sender(Arc::clone(&mailbox)), Receiver(mailbox))
}

impl<T> Sender<T> {
    pub(super) fn has_receiver(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(super) fn send(self, value: T) {
        let mut slot = lock(&self.0.slot);
        slot.value = Some(value);
        let (waker, has_blocked) = (slot.waker.take(), slot.has_blocked);
        // A waker may poll at once, on this thread.
        drop(slot);
        if has_blocked {
            self.0.filled.notify_all();
        }
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

impl<T> Receiver<T> {
    /// Blocks until the value is here or the time is up, and says whether it is here.
    pub(super) fn wait_timeout(&self, timeout: Duration) -> bool {
        let Mailbox { slot, filled } = &*self.0;
        let mut slot = lock(slot);
        slot.has_blocked = true;
        let waited = filled.wait_timeout_while(slot, timeout, |it| it.value.is_none());
        let (slot, _) = waited.unwrap_or_else(PoisonError::into_inner);
        slot.value.is_some()
    }

    pub(super) fn wait(&self) -> T {
        let Mailbox { slot, filled } = &*self.0;
        let mut slot = lock(slot);
        loop {
            if let Some(value) = slot.value.take() {
                return value;
            }
            slot.has_blocked = true;
            slot = filled.wait(slot).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub(super) fn poll(&self, context: &Context<'_>) -> Poll<T> {
        let mut slot = lock(&self.0.slot);
        if let Some(value) = slot.value.take() {
            return Poll::Ready(value);
        }
        slot.waker = Some(context.waker().clone());
        Poll::Pending
    }

    /// If this is cancelled, the value stays here.
    pub(super) async fn receive(&self) -> T {
        future::poll_fn(|context| self.poll(context)).await
    }
}

/// Nothing that this part keeps behind a mutex is left half changed by a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
