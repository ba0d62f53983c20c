//! Decides which thread writes a [`Log`], and keeps the log while a write is on its way.

use std::sync::Arc;
use std::{io, mem, thread};

use async_channel::{Receiver, RecvError, Sender};

use super::change::Change;
use super::log::{Log, Write};
use crate::durability::background::{self, Background, Task};
use crate::durability::{ClaimLost, Ending, Error, Timestamp};

pub(crate) struct Writer {
    state: State,
    pub(crate) background: Arc<Background>,
    /// The record's name in the store.
    pub(crate) name: String,
    /// Whether it was ever awaited, so that the thread which drops it may not be blocked.
    pub(crate) is_async: bool,
}

/// A cancelled call leaves its write here, and the next call finishes it first.
enum State {
    Idle(Box<Log>),
    OnThread(Task<(Box<Log>, Result<(), Error>)>),
    Queued(Box<Log>, Box<Write>, Receiver<io::Result<()>>),
    Closed,
}

/// An ending, and who is to hear how writing it went.
pub(super) struct Closing {
    pub(super) ending: Ending,
    pub(super) at: Timestamp,
    pub(super) listeners: Vec<Sender<Result<(), Error>>>,
}

impl Writer {
    pub(crate) fn new(log: Log, background: &Arc<Background>) -> Self {
        Self {
            name: log.claimed.name.clone(),
            state: State::Idle(Box::new(log)),
            background: Arc::clone(background),
            is_async: false,
        }
    }

    /// The log, once no write is on its way. A change that failed on its way stays pending.
    pub(crate) fn log(&mut self) -> &mut Log {
        self.state.settle();
        match &mut self.state {
            State::Idle(log) => log,
            _ => unreachable!("only an ending closes a writer, and it consumes the handle"),
        }
    }

    /// On failure the change is forgotten.
    pub(super) fn write(&mut self, change: Change) -> Result<(), Error> {
        let log = self.log();
        if !log.take(change) {
            return Ok(());
        }
        let saved = log.save(log.prepare_pending());
        saved.inspect_err(|_| log.give_back())
    }

    /// Waits for the write of a cancelled call, so that [`Self::start`] does not block.
    pub(super) async fn ready(&mut self) {
        self.is_async = true;
        let _ = self.state.finish().await;
    }

    /// Sets the change on its way. Unless [`Self::finish`] says otherwise, it will be written.
    pub(super) fn start(&mut self, change: Change) {
        if !self.log().take(change) {
            return;
        }
        let Some(mut log) = self.state.take_log() else {
            return;
        };
        let write = log.prepare_pending();
        let (sender, outcome) = async_channel::bounded(1);
        let done = move |written| drop(sender.try_send(written));
        self.state = if log.try_queue(&write, Box::new(done)) {
            State::Queued(log, Box::new(write), outcome)
        } else {
            State::OnThread(background::spawn(move || {
                let saved = log.save(write);
                (log, saved)
            }))
        };
    }

    /// On failure the change is forgotten.
    pub(super) async fn finish(&mut self) -> Result<(), Error> {
        let saved = self.state.finish().await;
        saved.inspect_err(|_| self.log().give_back())
    }

    pub(super) fn close_here(&mut self, closing: Closing) {
        self.closer(Some(closing))();
    }

    /// Closes on another thread, since a store may not work on one that is dropping a handle: that
    /// may be a runtime's, or be unwinding. Only a blocking writer waits for it.
    pub(super) fn close_elsewhere(&mut self, closing: Option<Closing>) {
        if matches!(self.state, State::Closed) {
            return;
        }
        let close = self.closer(closing);
        if self.is_async {
            self.background.spawn(mem::take(&mut self.name), close);
            return;
        }
        let mut close = Some(close);
        let mut run = || close.take().map(|close| close());
        thread::scope(|scope| drop(thread::Builder::new().spawn_scoped(scope, &mut run)));
        // It is still to do if no thread could be had.
        run();
    }

    /// Writes the ending, frees the key and only then tells a reader, who may reopen it at once.
    fn closer(&mut self, closing: Option<Closing>) -> impl FnOnce() + Send + use<> {
        let mut state = mem::replace(&mut self.state, State::Closed);
        let background = Arc::clone(&self.background);
        move || {
            state.settle();
            let (Some(mut log), Some(closing)) = (state.take_log(), closing) else {
                return;
            };
            let written = log.end(closing.ending, closing.at);
            drop(log);
            if let Err(error) = &written
                && closing.listeners.iter().all(Sender::is_closed)
            {
                background.note_failure(error.clone());
            }
            for listener in closing.listeners {
                let _ = listener.try_send(written.clone());
            }
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.close_elsewhere(None);
    }
}

impl State {
    fn settle(&mut self) {
        match self {
            Self::OnThread(task) => *self = Self::Idle(task.wait().0),
            Self::Queued(.., outcome) => {
                let outcome = outcome.recv_blocking();
                let _ = self.finish_queued(outcome);
            }
            Self::Idle(_) | Self::Closed => {}
        }
    }

    async fn finish(&mut self) -> Result<(), Error> {
        match self {
            Self::OnThread(task) => {
                let (log, saved) = task.finish().await;
                *self = Self::Idle(log);
                saved
            }
            Self::Queued(.., outcome) => {
                let outcome = outcome.recv().await;
                self.finish_queued(outcome)
            }
            Self::Idle(_) | Self::Closed => Ok(()),
        }
    }

    fn finish_queued(&mut self, outcome: Result<io::Result<()>, RecvError>) -> Result<(), Error> {
        // Nobody can tell whether such a write was made, or still will be.
        let dropped = |_| {
            Err(ClaimLost::because(
                "the store dropped a write without saying how it went",
            ))
        };
        let outcome = outcome.unwrap_or_else(dropped);
        let Self::Queued(mut log, write, _) = mem::replace(self, Self::Closed) else {
            unreachable!("only a queued write has an outcome");
        };
        let saved = log.finish_queued(*write, outcome);
        *self = Self::Idle(log);
        saved
    }

    fn take_log(&mut self) -> Option<Box<Log>> {
        match mem::replace(self, Self::Closed) {
            Self::Idle(log) => Some(log),
            _ => None,
        }
    }
}
