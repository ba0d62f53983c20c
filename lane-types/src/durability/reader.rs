//! Carries one terminal frame from a writer to its reader.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::{fmt, pin::Pin, prelude::rust_2024::*, time::Duration};

use super::{Frame, Unwritten};

type Delivery<S> = Result<Frame<S>, Unwritten<Frame<S>>>;

/// Receives the one terminal frame of a frame writer, whichever way the writer leaves.
///
/// Poll it with [`has_ended`](Self::has_ended), block with [`wait_timeout`](Self::wait_timeout)
/// or [`wait`](Self::wait), or `.await` it on any runtime. If the ending could not be stored, the
/// error holds the frame.
///
/// A reader dies with its writer's process. Another process uses
/// [`Records::frame`](super::Records::frame).
#[must_use = "a frame is written to be read: wait for it, or await it"]
pub struct FrameReader<S>(Arc<Mailbox<S>>);

/// A [`FrameReader`] being awaited.
#[must_use = "a future does nothing unless it is awaited"]
pub struct FrameFuture<S>(FrameReader<S>);

/// The writer's end.
pub(super) struct Courier<S>(Arc<Mailbox<S>>);

struct Mailbox<S> {
    slot: Mutex<Slot<S>>,
    filled: Condvar,
}

struct Slot<S> {
    delivery: Option<Delivery<S>>,
    waker: Option<Waker>,
}

pub(super) fn channel<S>() -> (Courier<S>, FrameReader<S>) {
    let mailbox = Arc::new(Mailbox {
        slot: Mutex::new(Slot {
            delivery: None,
            waker: None,
        }),
        filled: Condvar::new(),
    });
    (Courier(Arc::clone(&mailbox)), FrameReader(mailbox))
}

impl<S> FrameReader<S> {
    /// Whether the frame is here, so that [`wait`](Self::wait) returns at once.
    pub fn has_ended(&self) -> bool {
        self.0.slot().delivery.is_some()
    }

    /// Blocks until the frame is here or the time is up, and says whether it is here.
    #[must_use = "the writer may still be running"]
    pub fn wait_timeout(&self, timeout: Duration) -> bool {
        let is_empty = |slot: &mut Slot<S>| slot.delivery.is_none();
        let waited = self
            .0
            .filled
            .wait_timeout_while(self.0.slot(), timeout, is_empty);
        let (slot, _) = waited.unwrap_or_else(PoisonError::into_inner);
        slot.delivery.is_some()
    }

    /// Blocks until the writer has ended, and takes its frame. By then the key is free.
    pub fn wait(self) -> Result<Frame<S>, Unwritten<Frame<S>>> {
        let mut slot = self.0.slot();
        loop {
            if let Some(delivery) = slot.delivery.take() {
                return delivery;
            }
            slot = self
                .0
                .filled
                .wait(slot)
                .unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl<S> IntoFuture for FrameReader<S> {
    type Output = Result<Frame<S>, Unwritten<Frame<S>>>;
    type IntoFuture = FrameFuture<S>;

    fn into_future(self) -> FrameFuture<S> {
        FrameFuture(self)
    }
}

impl<S> Future for FrameFuture<S> {
    type Output = Result<Frame<S>, Unwritten<Frame<S>>>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let FrameReader(mailbox) = &self.0;
        let mut slot = mailbox.slot();
        if let Some(delivery) = slot.delivery.take() {
            return Poll::Ready(delivery);
        }
        slot.waker = Some(context.waker().clone());
        Poll::Pending
    }
}

impl<S> Courier<S> {
    pub(super) fn deliver(self, delivery: Delivery<S>) {
        let mut slot = self.0.slot();
        slot.delivery = Some(delivery);
        let waker = slot.waker.take();
        // A waker may poll at once, on this thread.
        drop(slot);
        self.0.filled.notify_all();
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

impl<S> Mailbox<S> {
    fn slot(&self) -> MutexGuard<'_, Slot<S>> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S> fmt::Debug for FrameReader<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameReader")
            .field("has_ended", &self.has_ended())
            .finish()
    }
}

impl<S> fmt::Debug for FrameFuture<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FrameFuture").field(&self.0).finish()
    }
}
