//! Reads records, and whether their attempts are running. It writes nothing.

use std::{io, ops::Range, sync::Arc, time::Instant};

use tokio_postgres::{Row, types::Type};

use super::super::driver::{self, Reply};
use super::super::lease::Leases;
use super::super::link::{Failure, Listener, Server, Statement, column};
use super::super::session::{Session, bigint};
use super::queue::{Answered, Call, Queue, Request};
use crate::durability::{Ends, Part};

/// A longer read goes on its own, so that it holds up no other.
const LONGEST_IN_A_BATCH: i64 = 64 << 10;

pub(crate) struct Reads {
    call: ReadCall,
    queue: Queue<Read>,
}

struct Read {
    name: String,
    range: Range<u64>,
    asked: Instant,
    reply: Reply<Found>,
}

/// A row of `lane_read`.
struct Found {
    len: Option<u64>,
    running: Option<u64>,
    bytes: Vec<u8>,
    last_bytes: Vec<u8>,
    note: Option<String>,
}

#[derive(Clone)]
struct ReadCall {
    session: Session,
    leases: Arc<Leases>,
}

impl Reads {
    pub(crate) fn start(session: &Session, leases: &Arc<Leases>) -> Self {
        let call = ReadCall {
            session: session.clone(),
            leases: Arc::clone(leases),
        };
        let queue = Queue::start(session, call.clone());
        Self { call, queue }
    }

    pub(crate) fn running(&self, name: &str) -> io::Result<Option<u64>> {
        Ok(self.read(name, 0..0)?.running)
    }

    pub(crate) fn part(&self, name: &str, range: Range<u64>) -> io::Result<Option<Part>> {
        let Found { len, bytes, .. } = self.read(name, range.clone())?;
        match len {
            None => Ok(None),
            Some(record_len) if is_whole(&bytes, &range, record_len) => {
                Ok(Some(Part { bytes, record_len }))
            }
            Some(_) => self.long_part(name, &range),
        }
    }

    pub(crate) fn ends(
        &self,
        names: &[&str],
        first: u64,
        last: u64,
    ) -> io::Result<Vec<Option<Ends>>> {
        let names: Vec<String> = names.iter().map(|&name| name.into()).collect();
        let count = names.len();
        // A backlog decides from this which jobs run, so it must not ask a standby, which may lag.
        let server = Server::Primary;
        let read = (self.call.start("lane_read", server))
            .with(names, Type::TEXT_ARRAY)
            .with(vec![0_i64; count], Type::INT8_ARRAY)
            .with(vec![bigint(first); count], Type::INT8_ARRAY)
            .with(i64::MAX, Type::INT8)
            .with(bigint(last), Type::INT8)
            .with(true, Type::BOOL);

        let mut all_ends = Vec::with_capacity(count);
        for row in self.call.session.ask(read, server)? {
            let found = Found::of(&row)?;
            let Some(record_len) = found.len else {
                all_ends.push(None);
                continue;
            };
            if found.note.is_none() {
                let last_start = record_len.saturating_sub(last).max(first);
                require_whole(&found.bytes, &(0..first), record_len)?;
                require_whole(&found.last_bytes, &(last_start..record_len), record_len)?;
            }
            all_ends.push(Some(Ends {
                first: found.bytes,
                last: found.last_bytes,
                record_len,
                running: found.running,
                note: found.note,
            }));
        }
        Ok(all_ends)
    }

    fn read(&self, name: &str, range: Range<u64>) -> io::Result<Found> {
        let (reply, awaited) = driver::reply();
        self.queue.push(Read {
            name: name.into(),
            range,
            asked: Instant::now(),
            reply,
        });
        self.call.session.wait(awaited)
    }

    fn long_part(&self, name: &str, range: &Range<u64>) -> io::Result<Option<Part>> {
        let server = self.call.server();
        let read = (self.call.start("lane_read_long", server))
            .with(name.to_owned(), Type::TEXT)
            .with(bigint(range.start), Type::INT8)
            .with(bigint(range.end), Type::INT8);
        let rows = self.call.session.ask(read, server)?;
        let Some(first) = rows.first() else {
            return Ok(None);
        };
        let record_len = column::<i64>(first, 0)?.cast_unsigned();
        let mut bytes = Vec::new();
        for row in rows {
            bytes.extend(column::<Option<&[u8]>>(&row, 1)?.unwrap_or_default());
        }
        require_whole(&bytes, range, record_len)?;
        Ok(Some(Part { bytes, record_len }))
    }
}

impl Found {
    fn of(row: &Row) -> io::Result<Self> {
        Ok(Self {
            len: column::<Option<i64>>(row, 0)?.map(i64::cast_unsigned),
            running: column::<Option<i64>>(row, 1)?.map(i64::cast_unsigned),
            bytes: joined_slices(row, 2)?,
            last_bytes: joined_slices(row, 3)?,
            note: column(row, 4)?,
        })
    }
}

fn joined_slices(row: &Row, index: usize) -> io::Result<Vec<u8>> {
    let slices: Option<Vec<&[u8]>> = column(row, index)?;
    Ok(slices.unwrap_or_default().concat())
}

fn is_whole(bytes: &[u8], range: &Range<u64>, record_len: u64) -> bool {
    bytes.len() as u64 == range.end.min(record_len).saturating_sub(range.start)
}

/// A lost piece would otherwise pass for a shorter record.
fn require_whole(bytes: &[u8], range: &Range<u64>, record_len: u64) -> io::Result<()> {
    if is_whole(bytes, range, record_len) {
        return Ok(());
    }
    Err(io::Error::other("rows of the record are missing"))
}

impl Listener for Read {
    fn is_waiting(&self) -> bool {
        self.reply.is_waiting()
    }

    fn note_progress(&self) {
        self.reply.note_progress();
    }
}

impl Request for Read {
    fn asked(&self) -> Instant {
        self.asked
    }
}

impl ReadCall {
    fn start<'a>(&self, function: &str, server: Server) -> Statement<'a> {
        let call = self.session.call(function);
        call.with(server == Server::Primary, Type::BOOL)
    }
}

impl Call for ReadCall {
    type Request = Read;

    /// A writer goes on from what it reads.
    fn server(&self) -> Server {
        if self.leases.holds_any() {
            Server::Primary
        } else {
            Server::Any
        }
    }

    fn statement<'a>(&self, batch: &'a [Read]) -> Statement<'a> {
        self.start("lane_read", self.server())
            .with_each(batch, |read| &*read.name, Type::TEXT_ARRAY)
            .with_each(batch, |read| bigint(read.range.start), Type::INT8_ARRAY)
            .with_each(batch, |read| bigint(read.range.end), Type::INT8_ARRAY)
            .with(LONGEST_IN_A_BATCH, Type::INT8)
            .with(0_i64, Type::INT8)
            .with(false, Type::BOOL)
    }

    fn answer(&self, batch: Vec<Read>, rows: &[Row]) -> Vec<Read> {
        self.answer_each(batch, rows, |read, row| {
            read.reply.send(Found::of(row));
            Ok(Answered::Done)
        })
    }

    fn fail(&self, read: Read, failure: &Failure) -> Option<Read> {
        read.reply.outlasts(failure).then_some(read)
    }
}
