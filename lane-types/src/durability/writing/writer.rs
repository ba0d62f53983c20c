//! Owns a [`Log`], and moves it to another thread for an async write or for an ending.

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
    /// Whether it was ever used from async code. If so, dropping it must not block the thread.
    pub(crate) is_async: bool,
}

/// Where the log is. A cancelled call leaves its write here, and the next call finishes it first.
enum State {
    Idle(Box<Log>),
    /// A thread of the pool has the log, and gives it back with the result of its write.
    OnThread(Task<(Box<Log>, Result<(), Error>)>),
    /// The store has the write in a queue of its own, and says on the channel how it went.
    Queued(Box<Log>, Box<Write>, Receiver<io::Result<()>>),
    /// The log has gone to whoever writes the ending.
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

    /// Waits for the write of a cancelled call, so that [`Self::write`] does not block.
    pub(super) async fn ready(&mut self) {
        self.is_async = true;
        // If that write failed, its change is still pending and goes out with the next one.
        let _ = self.state.finish().await;
    }

    /// [`Log::write`], without blocking. Once this is polled, cancelling does not stop the write.
    pub(super) async fn write(&mut self, change: Change) -> Result<(), Error> {
        let log = self.log();
        log.add_pending(change);
        if log.waits_for_ending() {
            return Ok(());
        }
        self.start_saving();
        let saved = self.state.finish().await;
        if saved.is_err() {
            self.log().forget_last_pending();
        }
        saved
    }

    /// Hands what is pending to the store's own queue if it has one, or else to the pool.
    fn start_saving(&mut self) {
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

    /// Writes the ending on this thread.
    pub(super) fn close_here(&mut self, closing: Closing) {
        let close = self.closer(Some(closing));
        close();
    }

    /// Writes the ending, if there is one, and frees the key, on another thread.
    ///
    /// The thread that drops a handle may belong to a runtime or be unwinding, and a store may not work
    /// there. This waits for the other thread only if the writer was never used from async code.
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
        let mut close_once = || {
            if let Some(close) = close.take() {
                close();
            }
        };
        thread::scope(|scope| {
            let _ = thread::Builder::new().spawn_scoped(scope, &mut close_once);
        });
        // If no thread could be started, this one must do it after all.
        close_once();
    }

    /// The work of closing. It writes the ending and frees the key. Only then does it tell the
    /// listeners, since one of them may reopen the key at once.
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
            // With nobody listening, the next `flush` reports the failure.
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
    /// Blocks until no write is on its way. The caller of such a write was cancelled, so nobody wants
    /// its result.
    fn settle(&mut self) {
        match self {
            Self::OnThread(task) => {
                let (log, _saved) = task.wait();
                *self = Self::Idle(log);
            }
            Self::Queued(.., outcome) => {
                let outcome = outcome.recv_blocking();
                let _ = self.finish_queued(outcome);
            }
            Self::Idle(_) | Self::Closed => {}
        }
    }

    /// Waits for the write that is on its way, if any, and says how it went.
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
        let outcome = outcome.unwrap_or_else(|RecvError| {
            let reason = "the store dropped a write without saying how it went";
            Err(ClaimLost::because(reason))
        });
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
