//! Carries one terminal frame from a writer to its reader.

use std::sync::{Arc, Mutex, OnceLock};
use std::task::{Context, Poll};
use std::{fmt, io, pin::Pin, time::Duration};

use async_channel::{Receiver, Sender};
use futures_lite::{Stream, future};
use futures_timer::Delay;

use crate::durability::{Error, Frame, Unwritten, lock};

/// A longer wait would overflow the timer's clock.
const A_CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

/// Receives the one terminal frame of a [`Handle`](crate::durability::Handle), however its attempt ends.
///
/// Poll it with [`has_ended`](Self::has_ended), block with [`wait_timeout`](Self::wait_timeout)
/// or [`wait`](Self::wait), or `.await` it on any runtime. If the ending could not be stored, the
/// error holds the frame.
///
/// A reader works only in the writer's process. From another process, use
/// [`Records::wait`](crate::durability::Records::wait).
#[must_use = "a frame is written to be read: wait for it, or await it"]
pub struct FrameReader<S> {
    frame: FrameSlot<S>,
    written: Pin<Box<Receiver<Result<(), Error>>>>,
    /// What `wait_timeout` took from the channel.
    heard: OnceLock<Result<(), Error>>,
}

/// A [`FrameReader`] being awaited.
#[must_use = "a future does nothing unless it is awaited"]
pub struct FrameFuture<S>(FrameReader<S>);

/// The frame travels apart from the news of its ending, so that the thread which writes an ending
/// never holds a step, and steps need not be `Send`.
type FrameSlot<S> = Arc<Mutex<Option<Frame<S>>>>;

/// The writer's end.
pub(crate) struct FrameSender<S> {
    frame: FrameSlot<S>,
    written: Sender<Result<(), Error>>,
}

impl<S> FrameSender<S> {
    pub(crate) fn with_reader() -> (Self, FrameReader<S>) {
        let (sender, receiver) = async_channel::bounded(1);
        let reader = FrameReader {
            frame: FrameSlot::default(),
            written: Box::pin(receiver),
            heard: OnceLock::new(),
        };
        let sender = Self {
            frame: Arc::clone(&reader.frame),
            written: sender,
        };
        (sender, reader)
    }

    /// Leaves the frame with the reader, who takes it once it is told how the write went.
    pub(crate) fn deliver(self, frame: Frame<S>) -> Sender<Result<(), Error>> {
        *lock(&self.frame) = Some(frame);
        self.written
    }
}

impl<S> FrameReader<S> {
    /// Whether the frame is here, so that [`wait`](Self::wait) returns at once.
    pub fn has_ended(&self) -> bool {
        self.heard.get().is_some() || !self.written.is_empty() || self.written.is_closed()
    }

    /// Blocks until the frame is here or the time is up, and says whether it is here.
    #[must_use = "the writer may still be running"]
    pub fn wait_timeout(&self, timeout: Duration) -> bool {
        let hear = async {
            if let Ok(written) = self.written.recv().await {
                let _ = self.heard.set(written);
            }
        };
        let time_is_up = async { Delay::new(timeout.min(A_CENTURY)).await };
        future::block_on(future::or(hear, time_is_up));
        self.has_ended()
    }

    /// Blocks until the writer has ended, and takes its frame. By then the key is free.
    pub fn wait(mut self) -> Result<Frame<S>, Unwritten<Frame<S>>> {
        let written = self.written.recv_blocking().ok();
        self.take(written)
    }

    /// `written` is `None` if the channel closed with nothing more in it.
    fn take(
        &mut self,
        written: Option<Result<(), Error>>,
    ) -> Result<Frame<S>, Unwritten<Frame<S>>> {
        let frame = lock(&self.frame).take();
        let frame = frame.expect("the frame is delivered before its ending is written");
        match written.or(self.heard.take()) {
            Some(Ok(())) => Ok(frame),
            Some(Err(error)) => Err(Unwritten::new(frame, error)),
            None => {
                let cause = io::Error::other("the thread that wrote the ending panicked");
                let error = Error::store(&frame.key, cause);
                Err(Unwritten::new(frame, error))
            }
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
        let FrameFuture(reader) = self.get_mut();
        let polled = reader.written.as_mut().poll_next(context);
        polled.map(|written| reader.take(written))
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
