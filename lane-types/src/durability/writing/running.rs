//! What a handle holds, and how its attempt is ended exactly once.

use std::{mem, thread};

use async_channel::Receiver;

use super::writer::{Closing, Writer};
use crate::durability::{Attempt, Ending, Error, Frame, FrameReader, Timestamp};
use crate::durability::{opening::Owner, reading::FrameSender};

/// A panic in the store is an error by then, so nothing stops an ending short of its answer.
const ENDINGS_ANSWER: &str = "whoever writes an ending says how it went";

/// A handle's contents. They are a type of their own so that they can move to a handle of another
/// lane type, which the fields of a type with a `Drop` cannot.
pub(crate) struct Running<S> {
    /// As the store holds it once every change that was taken is written.
    pub(super) attempt: Attempt,
    pub(super) transcript: Vec<S>,
    pub(super) owner: Owner,
    pub(super) writer: Writer,
    /// One for each reader. The last gets the frame itself, and the others get copies.
    senders: Vec<(FrameSender<S>, CopyFrame<S>)>,
    /// An attempt opened by a destructor did not suffer the panic that runs the destructor.
    opened_in_panic: bool,
}

/// `Frame::clone`, kept from `reader`, since the code that ends an attempt cannot ask for `S: Clone`.
type CopyFrame<S> = fn(&Frame<S>) -> Frame<S>;

impl<S> Running<S> {
    pub(crate) fn new(attempt: Attempt, transcript: Vec<S>, owner: Owner, writer: Writer) -> Self {
        Self {
            attempt,
            transcript,
            owner,
            writer,
            senders: Vec::new(),
            opened_in_panic: thread::panicking(),
        }
    }

    pub(super) fn reader(&mut self) -> FrameReader<S>
    where
        S: Clone,
    {
        let (sender, reader) = FrameSender::with_reader();
        self.senders.push((sender, Frame::clone));
        reader
    }

    pub(crate) fn end(&mut self, ending: Ending) -> Result<(), Error> {
        let (closing, written) = self.closing_with_answer(ending);
        self.writer.close_here(closing);
        written.try_recv().expect(ENDINGS_ANSWER)
    }

    pub(super) async fn end_async(&mut self, ending: Ending) -> Result<(), Error> {
        let (closing, written) = self.closing_with_answer(ending);
        self.writer.is_async = true;
        self.writer.close_elsewhere(Some(closing));
        written.recv().await.expect(ENDINGS_ANSWER)
    }

    /// Like [`Self::closing`], with a channel that says how writing the ending went.
    fn closing_with_answer(&mut self, ending: Ending) -> (Closing, Receiver<Result<(), Error>>) {
        let mut closing = self.closing(ending);
        let (listener, written) = async_channel::bounded(1);
        closing.listeners.push(listener);
        (closing, written)
    }

    /// Notes the ending and leaves the frame with each reader. The caller has the result written.
    fn closing(&mut self, ending: Ending) -> Closing {
        let at = Timestamp::now();
        self.attempt.ending = Some(ending.clone());
        self.attempt.times.ended_at = Some(at);
        let mut listeners = Vec::new();
        if let Some((last, _)) = self.senders.pop() {
            let frame = Frame::new(self.attempt.clone(), mem::take(&mut self.transcript));
            for (sender, copy) in self.senders.drain(..) {
                listeners.push(sender.deliver(copy(&frame)));
            }
            listeners.push(last.deliver(frame));
        }
        Closing {
            ending,
            at,
            listeners,
        }
    }
}

impl<S> Drop for Running<S> {
    fn drop(&mut self) {
        if self.attempt.ending.is_some() {
            return;
        }
        let ending = if thread::panicking() && !self.opened_in_panic {
            Ending::Panicked
        } else {
            Ending::Dropped
        };
        let closing = self.closing(ending);
        self.writer.close_elsewhere(Some(closing));
    }
}
