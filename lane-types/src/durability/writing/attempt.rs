//! A running attempt: holds its transcript, and ends it exactly once.

use std::{mem, thread};

use async_channel::Receiver;

use super::change::{Change, Data};
use super::writer::{Closing, Writer};
use crate::durability::{Attempt, Ending, Error, Frame, FrameReader, Step, Timestamp};
use crate::durability::{opening::Owner, reading::FrameSender, step};

/// A panic in the store is an error by then, so nothing stops an ending short of its answer.
const ENDINGS_ANSWER: &str = "whoever writes an ending says how it went";

pub(crate) struct Running<S> {
    /// As the store holds it once every change that was taken is written.
    pub(super) attempt: Attempt,
    pub(super) transcript: Vec<S>,
    pub(super) owner: Owner,
    pub(super) writer: Writer,
    /// Each but the last gets a copy of the frame.
    senders: Vec<(FrameSender<S>, CopyFrame<S>)>,
    /// An attempt opened by a destructor did not suffer the panic that runs the destructor.
    opened_in_panic: bool,
}

type CopyFrame<S> = fn(&Frame<S>) -> Frame<S>;

/// The count of steps and the time of the last commit.
pub(super) type Position = (u64, Option<Timestamp>);

impl<S: Step> Running<S> {
    pub(super) fn adding(&self, step: &S) -> Result<Change, Error> {
        let Some(steps) = self.attempt.steps.checked_add(1) else {
            return Err(Error::Unstorable {
                path: String::new(),
                cause: "no step number is left".into(),
            });
        };
        Ok(Change {
            steps,
            at: Timestamp::now(),
            data: Data::Step(step::encode(step)?),
        })
    }

    pub(super) fn replacing(&self, transcript: &[S]) -> Result<Change, Error> {
        Ok(Change {
            steps: self.attempt.steps,
            at: Timestamp::now(),
            data: Data::Transcript(step::encode_all(transcript)?),
        })
    }
}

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

    pub(super) fn write(&mut self, change: Change) -> Result<(), Error> {
        let position = (change.steps, Some(change.at));
        self.writer.write(change)?;
        self.move_to(position);
        Ok(())
    }

    /// Counts the change as made, and sets it on its way. [`Self::finish`] takes what this returns.
    pub(super) fn start(&mut self, change: Change) -> Position {
        let before = self.move_to((change.steps, Some(change.at)));
        self.writer.start(change);
        before
    }

    pub(super) async fn finish(&mut self, before: Position) -> Result<(), Error> {
        let finished = self.writer.finish().await;
        if finished.is_err() {
            self.move_to(before);
        }
        finished
    }

    fn move_to(&mut self, (steps, at): Position) -> Position {
        (
            mem::replace(&mut self.attempt.steps, steps),
            mem::replace(&mut self.attempt.times.committed_at, at),
        )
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
        let (closing, written) = self.heard_closing(ending);
        self.writer.close_here(closing);
        written.try_recv().expect(ENDINGS_ANSWER)
    }

    pub(super) async fn end_async(&mut self, ending: Ending) -> Result<(), Error> {
        let (closing, written) = self.heard_closing(ending);
        self.writer.is_async = true;
        self.writer.close_elsewhere(Some(closing));
        written.recv().await.expect(ENDINGS_ANSWER)
    }

    fn heard_closing(&mut self, ending: Ending) -> (Closing, Receiver<Result<(), Error>>) {
        let mut closing = self.closing(ending);
        let (listener, written) = async_channel::bounded(1);
        closing.listeners.push(listener);
        (closing, written)
    }

    fn closing(&mut self, ending: Ending) -> Closing {
        let at = Timestamp::now();
        self.attempt.ending = Some(ending.clone());
        self.attempt.times.ended_at = Some(at);
        let mut listeners = Vec::new();
        if let Some((last, _)) = self.senders.pop() {
            let frame = Frame::new(self.attempt.clone(), mem::take(&mut self.transcript));
            let others = self.senders.drain(..);
            listeners.extend(others.map(|(sender, copy)| sender.deliver(copy(&frame))));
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
        if self.attempt.ending.is_none() {
            let closing = self.closing(if thread::panicking() && !self.opened_in_panic {
                Ending::Panicked
            } else {
                Ending::Dropped
            });
            self.writer.close_elsewhere(Some(closing));
        }
    }
}
