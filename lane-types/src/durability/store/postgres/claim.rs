//! The writer of one record in PostgreSQL.

use std::io;
use std::sync::{Arc, mpsc};

use super::calls::{Calls, Write};
use super::driver::stopped_early;
use super::held::{Done, Held};
use super::link::invalid;
use crate::durability::Claim;

/// The server takes no message of 1 GiB, and holds a few copies of what it takes.
const LONGEST_WRITE: usize = 256 << 20;

pub(super) struct PostgresClaim {
    calls: Arc<Calls>,
    name: String,
    held: Arc<Held>,
    attempt: Option<u64>,
    note: Option<String>,
}

impl PostgresClaim {
    pub(super) fn take(calls: &Arc<Calls>, name: &str) -> io::Result<Option<Self>> {
        let Some(held) = calls.take(name)?.map(Arc::new) else {
            return Ok(None);
        };
        calls.leases.hold(&held);
        Ok(Some(Self {
            calls: Arc::clone(calls),
            name: name.into(),
            held,
            attempt: None,
            note: None,
        }))
    }

    fn len(&self) -> io::Result<Option<u64>> {
        Ok(self.held.position()?.len)
    }

    fn existing_len(&self) -> io::Result<u64> {
        Ok(self.len()?.ok_or(io::ErrorKind::NotFound)?)
    }

    /// Starts to keep this much of the record and add `bytes`. Keeping `None` deletes it.
    fn start_write(&self, keep: Option<u64>, bytes: &[u8], done: Done) {
        if bytes.len() > LONGEST_WRITE {
            return done(Err(invalid("one write may have 256 MiB at most")));
        }
        match self.held.position() {
            Ok(before) => {
                self.held.begin_write(done);
                let write = Write::new(&self.held, before, self.attempt, keep, bytes);
                self.calls.start_write(write);
            }
            Err(lost) => done(Err(lost)),
        }
    }

    fn write(&self, keep: Option<u64>, bytes: &[u8]) -> io::Result<()> {
        let (sender, outcome) = mpsc::sync_channel(1);
        self.start_write(keep, bytes, Box::new(move |made| drop(sender.send(made))));
        outcome.recv().map_err(|_| stopped_early())?
    }
}

impl Claim for PostgresClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        self.attempt = Some(attempt);
        self.write(self.len()?, &[])
    }

    fn has_no_record(&self) -> bool {
        matches!(self.len(), Ok(None))
    }

    /// Every write carries the mark.
    fn create_running(&mut self, attempt: u64, bytes: &[u8]) -> io::Result<()> {
        self.attempt = Some(attempt);
        self.replace(bytes)
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(Some(0), bytes)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(Some(self.existing_len()?), bytes)
    }

    fn queue_append(&mut self, bytes: &[u8], done: Done) -> bool {
        match self.existing_len() {
            Ok(len) => self.start_write(Some(len), bytes, done),
            Err(error) => done(Err(error)),
        }
        true
    }

    /// Every write is durable when it is answered.
    fn sync(&mut self) -> io::Result<()> {
        self.len().map(drop)
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        // The library cuts after each failed append, which here has left nothing. It would only wait
        // a second time for whatever failed the append.
        if len >= self.existing_len()? {
            return Ok(());
        }
        self.write(Some(len), &[])
    }

    fn leave_note(&mut self, note: &str) {
        self.note = Some(note.into());
    }

    fn delete(&mut self) -> io::Result<bool> {
        let existed = self.len()?.is_some();
        self.write(None, &[]).map(|()| existed)
    }
}

impl Drop for PostgresClaim {
    fn drop(&mut self) {
        self.calls.leases.let_go(&self.held);
        let released = self
            .calls
            .start_release(&self.name, &self.held, self.note.take());
        // The server may be out of reach, and a lost claim's holder has waited for it long enough.
        if !self.held.is_lost() {
            let _ = self.calls.session.wait(released);
        }
    }
}
