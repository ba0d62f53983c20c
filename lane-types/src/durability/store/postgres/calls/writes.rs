//! Sends writes until each is made, refused or fenced off.
//!
//! A claim numbers its writes, and the server makes each only straight after the one before. So a
//! write can be sent again, and a copy that was held up on the way does nothing when it arrives.

use std::{io, sync::Arc, time::Instant};

use tokio_postgres::{Row, types::Type};

use super::super::held::{Held, Position};
use super::super::link::{Cause, Failure, Listener, Statement, column};
use super::super::session::{Session, bigint, millis};
use super::queue::{Answered, Call, Request};

/// Keeps some of a record, and adds bytes to that.
pub(crate) struct Write {
    held: Arc<Held>,
    before: Position,
    attempt: Option<u64>,
    /// `None` deletes the record.
    keep: Option<u64>,
    pub(super) bytes: Vec<u8>,
    asked: Instant,
    failing_since: Option<Instant>,
    /// Whether a try of it may have been made.
    pub(super) is_in_doubt: bool,
}

pub(super) struct WriteCall(pub(super) Session);

impl Write {
    pub(crate) fn new(
        held: &Arc<Held>,
        before: Position,
        attempt: Option<u64>,
        keep: Option<u64>,
        bytes: &[u8],
    ) -> Self {
        Self {
            held: Arc::clone(held),
            before,
            attempt,
            keep,
            bytes: bytes.into(),
            asked: Instant::now(),
            failing_since: None,
            is_in_doubt: false,
        }
    }

    fn number(&self) -> i64 {
        self.before.last_write + 1
    }

    fn len_before(&self) -> Option<i64> {
        self.before.len.map(bigint)
    }

    fn attempt(&self) -> Option<i64> {
        self.attempt.map(bigint)
    }

    /// Whether it only adds to the record, or creates it.
    pub(super) fn keeps_all(&self) -> bool {
        self.keep == Some(self.before.len.unwrap_or(0))
    }

    /// Adds what the server checks before it makes the write, and the mark that the write leaves.
    pub(super) fn fence<'a>(&self, statement: Statement<'a>) -> Statement<'a> {
        statement
            .with(self.held.record, Type::INT8)
            .with(self.held.claim, Type::INT8)
            .with(self.number(), Type::INT8)
            .with(self.len_before(), Type::INT8)
            .with(self.attempt(), Type::INT8)
    }

    pub(super) fn acknowledge(&self) {
        self.held.acknowledge(Position {
            len: self.keep.map(|keep| keep + self.bytes.len() as u64),
            last_write: self.number(),
        });
    }

    /// A store that cannot tell whether a write was made must lose the claim.
    fn give_up(&self, reason: &str) {
        if self.is_in_doubt {
            self.held.lose(reason);
        } else {
            self.held.refuse(io::Error::other(reason));
        }
    }
}

impl Listener for Write {
    fn is_waiting(&self) -> bool {
        !self.held.is_lost()
    }
}

impl Request for Write {
    fn asked(&self) -> Instant {
        self.asked
    }

    fn bytes(&self) -> usize {
        self.bytes.len()
    }
}

impl Call for WriteCall {
    type Request = Write;

    fn statement<'a>(&self, batch: &'a [Write]) -> Statement<'a> {
        fenced(self.0.call_with_lease("lane_write"), batch, |write| write)
            .with_each(batch, |write| write.keep.map(bigint), Type::INT8_ARRAY)
            .with_each(
                batch,
                |write| millis(write.asked.elapsed()),
                Type::INT8_ARRAY,
            )
            .with_each(batch, |write| &*write.bytes, Type::BYTEA_ARRAY)
    }

    fn answer(&self, batch: Vec<Write>, rows: &[Row]) -> Vec<Write> {
        self.answer_each(batch, rows, |write, row| {
            match column(row, 0)? {
                "made" => write.acknowledge(),
                "locked" => return Ok(Answered::Locked),
                "timed out" => write.give_up(
                    "another transaction has locked the record's row for longer than the server's \
                 statement timeout or lock timeout",
                ),
                "expired" => write.held.lose("its lease ran out"),
                "taken" => (write.held).lose("it was revoked, taken over, or lost in a failover"),
                "behind" => write.held.lose(
                    "the record does not end where this writer left it, as after a failover to a \
                 standby that lagged",
                ),
                _ => return Err(io::ErrorKind::InvalidData.into()),
            }
            Ok(Answered::Done)
        })
    }

    fn fail(&self, mut write: Write, failure: &Failure) -> Option<Write> {
        write.is_in_doubt |= failure.is_in_doubt();
        write.held.note_failure(failure);
        let failing_for = write
            .failing_since
            .get_or_insert_with(Instant::now)
            .elapsed();
        match failure.cause {
            Cause::Refused => write.give_up(&failure.to_string()),
            Cause::Interrupted if failing_for > self.0.timeout && !write.is_in_doubt => {
                write.give_up(&failure.to_string());
            }
            _ if failing_for > self.0.patience() => write.held.lose(&failure.to_string()),
            _ => return Some(write),
        }
        None
    }
}

/// [`Write::fence`] for a batch, with an array for each argument.
pub(super) fn fenced<'a, R>(
    statement: Statement<'a>,
    batch: &'a [R],
    write: fn(&R) -> &Write,
) -> Statement<'a> {
    let array = || Type::INT8_ARRAY;
    statement
        .with_each(batch, |request| write(request).held.record, array())
        .with_each(batch, |request| write(request).held.claim, array())
        .with_each(batch, |request| write(request).number(), array())
        .with_each(batch, |request| write(request).len_before(), array())
        .with_each(batch, |request| write(request).attempt(), array())
}
