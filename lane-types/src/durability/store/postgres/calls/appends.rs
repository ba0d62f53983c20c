//! The short cut that a healthy job takes from its first write to its release.
//!
//! A statement costs the server far more than a row does, so new records, appends and releases share
//! one. It does all of a batch or nothing, and whatever does not go smoothly is passed on.

use std::time::Instant;

use tokio_postgres::{Row, types::Type};

use super::super::link::{Failure, Listener, Statement};
use super::super::session::{Session, bigint};
use super::claims::Release;
use super::queue::{Call, Queue, Request};
use super::writes::{Write, fenced};

/// `lane_write` cuts a longer append into pieces.
const LONGEST_PIECE: usize = 256 << 10;

pub(super) struct Append {
    write: Write,
    /// If there is one, the write has no bytes and ends its claim.
    release: Option<Release>,
    /// What a release leaves beside the record.
    note: Option<String>,
}

pub(super) struct AppendCall {
    pub(super) session: Session,
    pub(super) writes: Queue<Write>,
    pub(super) releases: Queue<Release>,
}

impl Append {
    /// Gives the write back if it is not one piece at the record's end.
    pub(super) fn of_write(write: Write) -> Result<Self, Box<Write>> {
        let is_one_piece = (1..=LONGEST_PIECE).contains(&write.bytes.len());
        if !is_one_piece || !write.keeps_all() {
            return Err(Box::new(write));
        }
        Ok(Self {
            write,
            release: None,
            note: None,
        })
    }

    pub(super) fn of_release(empty_write: Write, release: Release, note: Option<String>) -> Self {
        Self {
            write: empty_write,
            release: Some(release),
            note,
        }
    }
}

impl Listener for Append {
    fn is_waiting(&self) -> bool {
        match &self.release {
            Some(release) => release.is_waiting(),
            None => self.write.is_waiting(),
        }
    }
}

impl Request for Append {
    fn asked(&self) -> Instant {
        self.write.asked()
    }

    fn bytes(&self) -> usize {
        self.write.bytes()
    }
}

impl Call for AppendCall {
    type Request = Append;

    const IS_HALVED: bool = false;

    fn statement<'a>(&self, batch: &'a [Append]) -> Statement<'a> {
        if let [only] = batch
            && only.release.is_none()
        {
            let call = self.session.call_with_lease("lane_append_one");
            return only.write.fence(call).with(&*only.write.bytes, Type::BYTEA);
        }
        let piece_len = |append: &Append| bigint(append.bytes() as u64);
        let call = self.session.call_with_lease("lane_append");
        fenced(call, batch, |append| &append.write)
            .with_each(batch, |append| append.note.as_deref(), Type::TEXT_ARRAY)
            .with_each(batch, piece_len, Type::INT8_ARRAY)
            .with_each(batch, |append| &*append.write.bytes, Type::BYTEA_ARRAY)
    }

    fn answer(&self, batch: Vec<Append>, _rows: &[Row]) -> Vec<Append> {
        for append in batch {
            match append.release {
                Some(release) => release.acknowledge(),
                None => append.write.acknowledge(),
            }
        }
        Vec::new()
    }

    fn fail(&self, append: Append, failure: &Failure) -> Option<Append> {
        let Append {
            mut write, release, ..
        } = append;
        if let Some(release) = release {
            self.releases.push(release);
        } else {
            write.is_in_doubt = failure.is_in_doubt();
            self.writes.push(write);
        }
        None
    }
}
