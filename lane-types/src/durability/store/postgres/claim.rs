//! The writer of one record in PostgreSQL.
//!
//! Its writes are numbered, and the server makes each only if no later one was made. So a write can
//! be sent again, and a copy that was held up on the way does nothing when it arrives.

use std::sync::{Arc, Mutex};
use std::{io, time::Instant};

use tokio_postgres::types::Type;

use super::batch::Append;
use super::lease::{Leases, with_lease};
use super::pool::{column, only_value};
use super::{Shared, invalid};
use crate::durability::mailbox::{self, lock};
use crate::durability::{Claim, ClaimLost};

/// The server takes no message of 1 GiB, and holds a few copies of what it takes.
const LONGEST_WRITE: usize = 256 << 20;

/// A whole record is stored in pieces of this size, so that it is heard from often as it is read.
const PIECE_BYTES: usize = 256 << 10;

pub(super) struct PostgresClaim {
    store: Arc<Shared>,
    record: i64,
    number: i64,
    writes: i64,
    attempt: Option<u64>,
    state: Arc<Mutex<State>>,
}

#[derive(Clone, Copy)]
enum State {
    /// With the record's length, if there is one.
    Held(Option<u64>),
    Lost,
}

impl PostgresClaim {
    pub(super) fn new(store: &Arc<Shared>, name: &str) -> io::Result<Option<Self>> {
        let number = Leases::new_claim();
        let claim = store.call_about("claim", name).with(number, Type::INT8);
        let rows = store.query(with_lease(claim, store.leases.length))?;
        let Some(row) = rows.first() else {
            return Ok(None);
        };
        let (record, len) = (column(row, 0)?, column::<Option<i64>>(row, 1)?);
        store.leases.hold(number, record);
        Ok(Some(Self {
            store: Arc::clone(store),
            record,
            number,
            writes: 0,
            attempt: None,
            state: Arc::new(Mutex::new(State::Held(len.map(i64::cast_unsigned)))),
        }))
    }

    fn len(&self) -> io::Result<Option<u64>> {
        match *lock(&self.state) {
            State::Held(len) => Ok(len),
            State::Lost => Err(ClaimLost.into()),
        }
    }

    fn existing_len(&self) -> io::Result<u64> {
        Ok(self.len()?.ok_or(io::ErrorKind::NotFound)?)
    }

    fn next_write(&mut self, bytes: &[u8]) -> io::Result<i64> {
        if bytes.len() > LONGEST_WRITE {
            return Err(invalid("one write may have 256 MiB at most"));
        }
        self.writes += 1;
        Ok(self.writes)
    }

    /// Keeps this much of the record and adds `bytes`. Keeping `None` deletes it.
    fn rewrite(&mut self, keep: Option<u64>, bytes: &[u8]) -> io::Result<()> {
        self.len()?;
        let len = keep.map(|it| it + bytes.len() as u64);
        let signed = |count: Option<u64>| count.map(|it| i64::try_from(it).unwrap_or(i64::MAX));
        let number = self.next_write(bytes)?;
        let Shared {
            schema,
            leases,
            pool,
            timeout,
            driver,
            ..
        } = &*self.store;
        let write = with_lease(schema.call("write"), leases.length)
            .with(self.record, Type::INT8)
            .with(self.number, Type::INT8)
            .with(number, Type::INT8)
            .with(signed(self.attempt), Type::INT8)
            .with(signed(len), Type::INT8)
            .with_count(keep.unwrap_or(0))
            .with_pieces(bytes.chunks(PIECE_BYTES).map(Vec::from).collect());
        let (pool, patience) = (Arc::clone(pool), leases.length.max(*timeout));
        let outcome = match driver.run(async move { pool.run(&write, patience).await }) {
            Ok(rows) if only_value(&rows).unwrap_or(false) => Ok(()),
            Err(failure) if !failure.is_in_doubt => Err(failure.into()),
            _ => Err(ClaimLost.into()),
        };
        self.noting(len)(outcome)
    }

    /// Notes how a write went that makes the record `len` long.
    fn noting(&self, len: Option<u64>) -> impl FnOnce(io::Result<()>) -> io::Result<()> + use<> {
        let (state, leases) = (Arc::clone(&self.state), Arc::clone(&self.store.leases));
        let number = self.number;
        move |outcome| {
            match &outcome {
                Ok(()) => *lock(&state) = State::Held(len),
                Err(error) if ClaimLost::is(error) => {
                    *lock(&state) = State::Lost;
                    leases.let_go(number);
                }
                Err(_) => {}
            }
            outcome
        }
    }
}

impl Claim for PostgresClaim {
    fn mark_running(&mut self, attempt: u64) -> io::Result<()> {
        self.attempt = Some(attempt);
        self.rewrite(self.len()?, &[])
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.rewrite(Some(0), bytes)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (sender, outcome) = mailbox::channel();
        self.queue_append(bytes, Box::new(|it| sender.send(it)));
        outcome.wait()
    }

    fn queue_append(&mut self, bytes: &[u8], done: Box<dyn FnOnce(io::Result<()>) + Send>) -> bool {
        match self
            .existing_len()
            .and_then(|len| Ok((len, self.next_write(bytes)?)))
        {
            Ok((len, write)) if !bytes.is_empty() => {
                let note = self.noting(Some(len + bytes.len() as u64));
                self.store.batches.push(Append {
                    record: self.record,
                    claim: self.number,
                    write,
                    bytes: bytes.into(),
                    asked: Instant::now(),
                    done: Box::new(|outcome| done(note(outcome))),
                });
            }
            nothing_to_send => done(nothing_to_send.map(drop)),
        }
        true
    }

    /// Every write is durable when it is answered.
    fn sync(&mut self) -> io::Result<()> {
        self.len().map(drop)
    }

    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.rewrite(Some(self.existing_len()?.min(len)), &[])
    }

    fn delete(&mut self) -> io::Result<bool> {
        let existed = self.len()?.is_some();
        self.rewrite(None, &[]).map(|()| existed)
    }
}

/// If the server cannot be told, the lease runs out.
impl Drop for PostgresClaim {
    fn drop(&mut self) {
        let store = &*self.store;
        store.leases.let_go(self.number);
        let release = store.schema.call("release");
        let release = release
            .with(self.record, Type::INT8)
            .with(self.number, Type::INT8);
        let (pool, timeout) = (Arc::clone(&store.pool), store.timeout);
        let release = async move { drop(pool.run(&release, timeout).await) };
        match self.len() {
            Ok(_) => store.driver.run(release),
            // The server may be out of reach, and the holder has waited for it long enough.
            Err(_) => drop(store.driver.runtime.spawn(release)),
        }
    }
}
