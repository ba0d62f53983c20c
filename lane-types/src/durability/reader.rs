//! Carries one terminal frame from a writer to its reader.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::{fmt, pin::Pin, time::Duration};

use super::mailbox::{self, Receiver, Sender, lock};
use super::{Error, Frame, Unwritten};

/// Receives the one terminal frame of a [`Handle`](super::Handle), whichever way that leaves.
///
/// Poll it with [`has_ended`](Self::has_ended), block with [`wait_timeout`](Self::wait_timeout)
/// or [`wait`](Self::wait), or `.await` it on any runtime. If the ending could not be stored, the
/// error holds the frame.
///
/// A reader dies with its writer's process. Another process uses
/// [`Records::wait`](super::Records::wait).
#[must_use = "a frame is written to be read: wait for it, or await it"]
pub struct FrameReader<S> {
    frame: FrameSlot<S>,
    written: Receiver<Result<(), Error>>,
}

/// A [`FrameReader`] being awaited.
#[must_use = "a future does nothing unless it is awaited"]
pub struct FrameFuture<S>(FrameReader<S>);

/// The frame travels apart from the news of its ending, so that the thread which writes an ending
/// never holds a step, and steps need not be `Send`.
type FrameSlot<S> = Arc<Mutex<Option<Frame<S>>>>;

/// The writer's end.
pub(super) struct FrameSender<S> {
    frame: FrameSlot<S>,
    written: Sender<Result<(), Error>>,
}

pub(super) fn channel<S>() -> (FrameSender<S>, FrameReader<S>) {
    let (frame, (tells, written)) = (FrameSlot::default(), mailbox::channel());
    let sender = FrameSender {
        frame: Arc::clone(&frame),
        written: tells,
    };
    (sender, FrameReader { frame, written })
}

impl<S> FrameSender<S> {
    /// Leaves the frame with the reader, who takes it once it is told how the write went.
    pub(super) fn deliver(self, frame: Frame<S>) -> Sender<Result<(), Error>> {
        *lock(&self.frame) = Some(frame);
        self.written
    }
}

impl<S> FrameReader<S> {
    /// Whether the frame is here, so that [`wait`](Self::wait) returns at once.
    pub fn has_ended(&self) -> bool {
        self.wait_timeout(Duration::ZERO)
    }

    /// Blocks until the frame is here or the time is up, and says whether it is here.
    #[must_use = "the writer may still be running"]
    pub fn wait_timeout(&self, timeout: Duration) -> bool {
        self.written.wait_timeout(timeout)
    }

    /// Blocks until the writer has ended, and takes its frame. By then the key is free.
    pub fn wait(self) -> Result<Frame<S>, Unwritten<Frame<S>>> {
        self.take(self.written.wait())
    }

    fn take(&self, written: Result<(), Error>) -> Result<Frame<S>, Unwritten<Frame<S>>> {
        let frame = lock(&self.frame).take();
        let frame = frame.expect("the frame is delivered before its ending is written");
        match written {
            Ok(()) => Ok(frame),
            Err(error) => Err(Unwritten::new(frame, error)),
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
        let FrameFuture(reader) = &*self;
        reader.written.poll(context).map(|it| reader.take(it))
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
