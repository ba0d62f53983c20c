//! Writes to a claimed record so that a failed write leaves no trace in it.

use std::{io, prelude::rust_2024::*};

use super::{Claim, Error};

/// Whether a write must be on disk before it returns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flush {
    Synced,
    Unsynced,
}

pub(super) struct Log {
    claim: Box<dyn Claim>,
    place: String,
    /// The length of all that was acknowledged.
    len: u64,
    /// Whether the record may hold more than that.
    has_stray_bytes: bool,
}

impl Log {
    /// Takes over a record of `stored` bytes, of which the first `sound` are to be kept.
    pub(super) fn new(claim: Box<dyn Claim>, place: String, sound: usize, stored: usize) -> Self {
        Self {
            claim,
            place,
            len: sound as u64,
            has_stray_bytes: stored > sound,
        }
    }

    pub(super) fn place(&self) -> &str {
        &self.place
    }

    pub(super) fn mark_running(&mut self, attempt: u64) -> Result<(), Error> {
        let marked = self.claim.mark_running(attempt);
        marked.map_err(|cause| Error::store(&self.place, cause))
    }

    pub(super) fn replace(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let replaced = self.claim.replace(bytes);
        replaced.map_err(|cause| Error::store(&self.place, cause))?;
        self.len = bytes.len() as u64;
        self.has_stray_bytes = false;
        Ok(())
    }

    pub(super) fn append(&mut self, lines: &[u8], flush: Flush) -> Result<(), Error> {
        self.try_append(lines, flush).map_err(|cause| {
            // If this fails too, the next append tries again before it writes.
            let _ = self.cut_stray_bytes();
            Error::store(&self.place, cause)
        })
    }

    fn try_append(&mut self, lines: &[u8], flush: Flush) -> io::Result<()> {
        self.cut_stray_bytes()?;
        self.has_stray_bytes = true;
        self.claim.append(lines)?;
        if flush == Flush::Synced {
            self.claim.sync()?;
        }
        self.has_stray_bytes = false;
        self.len += lines.len() as u64;
        Ok(())
    }

    fn cut_stray_bytes(&mut self) -> io::Result<()> {
        if self.has_stray_bytes {
            self.claim.truncate(self.len)?;
            self.has_stray_bytes = false;
        }
        Ok(())
    }
}
