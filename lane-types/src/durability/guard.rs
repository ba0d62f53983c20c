//! A running attempt: writes its steps, and its ending exactly once.

use std::panic::{self, AssertUnwindSafe};
use std::{io, mem, prelude::rust_2024::*, thread};

use super::format::Entry;
use super::log::{Flush, Log};
use super::reader::Courier;
use super::{Ending, Error, Frame, Step, Unwritten};

/// When a committed step reaches the store.
pub(super) enum Pace {
    EachStep(Flush),
    AtEnding,
}

pub(super) struct Guard<S> {
    /// The frame as it would be if the attempt were dropped now.
    pub(super) frame: Frame<S>,
    /// `None` once the ending is written.
    log: Option<Log>,
    pace: Pace,
    /// A buffer that each write reuses.
    line: Vec<u8>,
    /// The lines that wait for the ending.
    held_back: Vec<u8>,
    courier: Option<Courier<S>>,
    /// An attempt opened by a destructor did not suffer the panic that runs the destructor.
    opened_in_panic: bool,
}

impl<S> Guard<S> {
    pub(super) fn new(frame: Frame<S>, log: Log, pace: Pace, courier: Option<Courier<S>>) -> Self {
        Self {
            frame,
            log: Some(log),
            pace,
            line: Vec::new(),
            held_back: Vec::new(),
            courier,
            opened_in_panic: thread::panicking(),
        }
    }

    pub(super) fn write(&mut self, entry: &Entry<&S>) -> Result<(), Error>
    where
        S: Step,
    {
        self.line.clear();
        entry.write_checked(&mut self.line)?;
        if let (Pace::EachStep(flush), Some(log)) = (&self.pace, &mut self.log) {
            return log.append(&self.line, *flush);
        }
        if matches!(entry, Entry::Replace { .. }) {
            self.held_back.clear();
        }
        self.held_back.extend(&self.line);
        Ok(())
    }

    /// Writes the ending, frees the key and only then tells the reader, who may reopen it at once.
    pub(super) fn end(&mut self, ending: Ending) -> Result<(), Error> {
        let Some(mut log) = self.log.take() else {
            return Ok(());
        };
        let mut lines = mem::take(&mut self.held_back);
        Entry::End(ending.clone()).write(&mut lines);

        // This runs in `Drop`, where a panic in the host's store could abort the process.
        let place = log.place().to_owned();
        let write_and_free = AssertUnwindSafe(move || log.append(&lines, Flush::Synced));
        let written = panic::catch_unwind(write_and_free)
            .unwrap_or_else(|_| Err(Error::store(place, io::Error::other("the store panicked"))));

        if let Some(courier) = self.courier.take() {
            let frame = Frame {
                key: mem::take(&mut self.frame.key),
                lane: mem::take(&mut self.frame.lane),
                transcript: mem::take(&mut self.frame.transcript),
                ending,
                ..self.frame
            };
            courier.deliver(match written.clone() {
                Ok(()) => Ok(frame),
                Err(error) => Err(Unwritten::new(frame, error)),
            });
        }
        written
    }
}

impl<S> Drop for Guard<S> {
    fn drop(&mut self) {
        let panicked = thread::panicking() && !self.opened_in_panic;
        // A frame's reader is told of a failure. A resume point's finds the attempt `killed`.
        let _ = self.end(if panicked {
            Ending::Panicked
        } else {
            Ending::Dropped
        });
    }
}
