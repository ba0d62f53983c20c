//! Sends writes until each is made, refused or fenced off.
//!
//! A claim numbers its writes, and the server makes each only straight after the one before. So a
//! write can be sent again, and a copy that was held up on the way does nothing when it arrives.

use std::{io, sync::Arc, time::Instant};

use tokio_postgres::{Row, types::Type};

use super::super::held::{Held, Position};
use super::super::link::{Cause, Failure, Listener, Statement, column};
use super::super::session::{Session, bigint, millis};
use super::queue::{Answered, Call, Queue, Request};

/// `lane_write` cuts a longer append into pieces.
const LONGEST_PIECE: usize = 256 << 10;

/// Keeps some of a record, and adds bytes to that.
pub(crate) struct Write {
    held: Arc<Held>,
    before: Position,
    attempt: Option<u64>,
    /// `None` deletes the record.
    keep: Option<u64>,
    bytes: Vec<u8>,
    asked: Instant,
    failing_since: Option<Instant>,
    /// Whether a try of it may have been made.
    is_in_doubt: bool,
}

pub(crate) struct Writes {
    appends: Queue<Write>,
    others: Queue<Write>,
}

/// The short cut for plain appends. It passes on whatever does not go smoothly.
struct AppendCall {
    session: Session,
    others: Queue<Write>,
}

struct WriteCall(Session);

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

    fn acknowledge(&self) {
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

impl Writes {
    pub(crate) fn start(session: &Session) -> Self {
        let others = Queue::start(session, WriteCall(session.clone()));
        let append = AppendCall {
            session: session.clone(),
            others: others.clone(),
        };
        let appends = Queue::start(session, append);
        Self { appends, others }
    }

    pub(crate) fn push(&self, write: Write) {
        let keeps_all = write.keep == write.before.len;
        if keeps_all && (1..=LONGEST_PIECE).contains(&write.bytes.len()) {
            self.appends.push(write);
        } else {
            self.others.push(write);
        }
    }
}

impl Call for AppendCall {
    type Request = Write;

    const SENDERS: usize = 3;
    const IS_HALVED: bool = false;

    fn statement<'a>(&self, batch: &'a [Write]) -> Statement<'a> {
        if let [only] = batch {
            return (self.session.call_with_lease("lane_append_one"))
                .with(only.held.record, Type::INT8)
                .with(only.held.claim, Type::INT8)
                .with(only.number(), Type::INT8)
                .with(only.len_before(), Type::INT8)
                .with(&*only.bytes, Type::BYTEA);
        }
        let piece_len = |write: &Write| bigint(write.bytes.len() as u64);
        fenced(self.session.call_with_lease("lane_append"), batch)
            .with_each(batch, piece_len, Type::INT8_ARRAY)
            .with_each(batch, |write| &*write.bytes, Type::BYTEA_ARRAY)
    }

    fn answer(&self, batch: Vec<Write>, _rows: &[Row]) -> Vec<Write> {
        for write in batch {
            write.acknowledge();
        }
        Vec::new()
    }

    fn fail(&self, mut write: Write, failure: &Failure) -> Option<Write> {
        write.is_in_doubt = failure.is_in_doubt();
        self.others.push(write);
        None
    }
}

impl Call for WriteCall {
    type Request = Write;

    fn statement<'a>(&self, batch: &'a [Write]) -> Statement<'a> {
        fenced(self.0.call_with_lease("lane_write"), batch)
            .with_each(batch, |write| write.attempt.map(bigint), Type::INT8_ARRAY)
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

/// Adds what the server checks before it makes each write.
fn fenced<'a>(statement: Statement<'a>, batch: &'a [Write]) -> Statement<'a> {
    statement
        .with_each(batch, |write| write.held.record, Type::INT8_ARRAY)
        .with_each(batch, |write| write.held.claim, Type::INT8_ARRAY)
        .with_each(batch, Write::number, Type::INT8_ARRAY)
        .with_each(batch, Write::len_before, Type::INT8_ARRAY)
}
