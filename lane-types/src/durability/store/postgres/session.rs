//! What all of a store's calls share: its connections, its schema and its settings.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};
use std::{io, sync::Arc};

use tokio::{runtime, time};
use tokio_postgres::{Row, types::Type};

use super::driver::{self, Awaited, Reply};
use super::link::{Cause, Listener, Pool, Priority, Server, Statement, invalid};

/// The shortest and the longest pause before a statement is sent again.
const PAUSE: (Duration, Duration) = (Duration::from_millis(1), Duration::from_millis(100));

#[derive(Clone)]
pub(crate) struct Session {
    pub(super) pool: Arc<Pool>,
    pub(super) runtime: runtime::Handle,
    pub(super) schema: SchemaName,
    /// This store's random number, under which its leases are renewed.
    pub(super) worker: i64,
    pub(super) lease: Duration,
    pub(super) timeout: Duration,
}

#[derive(Clone)]
pub(super) struct SchemaName {
    pub(super) quoted: String,
    /// Temporary tables would otherwise come first.
    pub(super) search_path: String,
}

impl SchemaName {
    pub(super) fn new(name: &str) -> io::Result<Self> {
        let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
        if !(1..=63).contains(&name.len()) || !name.chars().all(is_plain) {
            let rule = "a schema's name is 1 to 63 bytes of letters, digits, `_` and `-`";
            return Err(invalid(rule));
        }
        Ok(Self {
            quoted: format!("\"{name}\""),
            search_path: format!("\"{name}\",pg_temp"),
        })
    }
}

impl Session {
    /// A call of one of the functions in `sql`. Each is told its schema, which may have been renamed.
    pub(super) fn call<'a>(&self, function: &str) -> Statement<'a> {
        let call = Statement::call(format!("{}.{function}", self.schema.quoted));
        call.with(self.schema.search_path.clone(), Type::TEXT)
    }

    /// A call of a function that writes.
    pub(super) fn call_as_worker<'a>(&self, function: &str) -> Statement<'a> {
        self.call(function).with(self.worker, Type::INT8)
    }

    /// A call of a function that starts or renews leases.
    pub(super) fn call_with_lease<'a>(&self, function: &str) -> Statement<'a> {
        let call = self.call_as_worker(function);
        call.with(millis(self.lease), Type::INT8)
    }

    /// How long a write goes on without a word from the server.
    pub(super) fn patience(&self) -> Duration {
        self.lease.max(self.timeout)
    }

    /// Sends a statement on its own, and blocks for its answer.
    pub(super) fn ask(
        &self,
        statement: Statement<'static>,
        server: Server,
    ) -> io::Result<Vec<Row>> {
        let (reply, awaited) = driver::reply();
        let pool = Arc::clone(&self.pool);
        self.runtime.spawn(answer(pool, statement, server, reply));
        self.wait(awaited)
    }

    pub(super) fn wait<T>(&self, awaited: Awaited<T>) -> io::Result<T> {
        // A timeout too short for any answer would fail every call.
        let timeout = self.timeout.max(2 * self.pool.silence);
        awaited.wait(timeout, || self.pool.failure())
    }
}

async fn answer(
    pool: Arc<Pool>,
    statement: Statement<'static>,
    server: Server,
    reply: Reply<Vec<Row>>,
) {
    let asked = Instant::now();
    let mut silences = 0;
    while reply.is_waiting() {
        let outcome = match pool.lend(Priority::Ordinary, server).await {
            Ok(lent) if !reply.is_waiting() => return lent.give_back(),
            Ok(lent) => lent.run(&statement, &reply, silences).await,
            Err(failure) => Err(failure),
        };
        match outcome {
            Ok(rows) => return reply.send(Ok(rows)),
            Err(failure) if !reply.outlasts(&failure) => return,
            Err(failure) => silences += u32::from(failure.cause == Cause::Silent),
        }
        pause_since(asked).await;
    }
}

/// Pauses before another try, for longer the longer that it has been going on.
pub(super) async fn pause_since(asked: Instant) {
    time::sleep((asked.elapsed() / 2).clamp(PAUSE.0, PAUSE.1)).await;
}

pub(super) fn random_number() -> i64 {
    RandomState::new().hash_one(()).cast_signed()
}

/// As a `bigint`. No record is longer, so the largest stands for any more.
pub(super) fn bigint(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

pub(super) fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}
