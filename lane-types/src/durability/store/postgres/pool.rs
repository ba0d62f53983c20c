//! A few connections, and the tries that it takes to get a statement answered over them.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{error::Error as _, fmt::Write, io, pin::pin};

use futures_util::TryStreamExt;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::{task::AbortHandle, time};
use tokio_postgres::types::{FromSql, ToSql, Type};
use tokio_postgres::{Client, Row, error::SqlState};

use super::address::Address;
use crate::durability::{mailbox::lock, waiting::Pauses};

/// A statement gets more time for each of its bytes, at this rate.
const SLOWEST_BYTES_PER_MILLI: usize = 1 << 10;

/// It is sent unnamed, with its parameters' types: one round trip, and no state on the connection.
pub(super) struct Statement {
    /// A call's arguments are added to it.
    text: String,
    parameters: Vec<(Box<dyn ToSql + Send + Sync>, Type)>,
    kind: Kind,
    bytes: usize,
}

#[derive(PartialEq)]
enum Kind {
    Call,
    Query,
    /// Many statements, which the server runs as one transaction.
    Script,
}

pub(super) struct Failure {
    error: io::Error,
    pub(super) code: Option<SqlState>,
    /// Whether the statement may have run, or may yet.
    pub(super) is_in_doubt: bool,
}

pub(super) struct Pool {
    address: Arc<Address>,
    idle: Mutex<Vec<Connection>>,
    turns: Semaphore,
    /// How long the first try waits to hear anything. Each later one waits twice as long.
    silence: Duration,
}

struct Connection {
    client: Client,
    socket: AbortHandle,
}

impl Statement {
    pub(super) fn call(start: &str) -> Self {
        Self::new(format!("{start}("), Kind::Call)
    }

    pub(super) fn query(text: String) -> Self {
        Self::new(text, Kind::Query)
    }

    pub(super) fn script(text: String) -> Self {
        Self::new(text, Kind::Script)
    }

    fn new(text: String, kind: Kind) -> Self {
        Self {
            text,
            parameters: Vec::new(),
            kind,
            bytes: 0,
        }
    }

    pub(super) fn with(mut self, value: impl ToSql + Send + Sync + 'static, of: Type) -> Self {
        self.parameters.push((Box::new(value), of));
        if self.kind == Kind::Call {
            let number = self.parameters.len();
            let _ = write!(self.text, "{}${number}", if number > 1 { "," } else { "" });
        }
        self
    }

    pub(super) fn with_count(self, count: u64) -> Self {
        self.with(i64::try_from(count).unwrap_or(i64::MAX), Type::INT8)
    }

    pub(super) fn with_piece(mut self, piece: Vec<u8>) -> Self {
        self.bytes += piece.len();
        self.with(piece, Type::BYTEA)
    }

    pub(super) fn with_pieces(mut self, pieces: Vec<Vec<u8>>) -> Self {
        self.bytes += pieces.iter().map(Vec::len).sum::<usize>();
        self.with(pieces, Type::BYTEA_ARRAY)
    }
}

impl Pool {
    pub(super) fn new(address: Arc<Address>, size: usize, silence: Duration) -> Self {
        Self {
            address,
            idle: Mutex::default(),
            turns: Semaphore::new(size),
            silence,
        }
    }

    /// Makes one try at connecting, so that a wrong address or password is told of at once.
    pub(super) async fn check_address(&self, timeout: Duration) -> Result<(), Failure> {
        let connection = within(timeout, self.connect()).await?;
        lock(&self.idle).push(connection);
        Ok(())
    }

    pub(super) async fn run(
        &self,
        statement: &Statement,
        patience: Duration,
    ) -> Result<Vec<Row>, Failure> {
        let asked = Instant::now();
        self.run_in(self.turn().await, statement, asked + patience)
            .await
    }

    pub(super) async fn turn(&self) -> SemaphorePermit<'_> {
        self.turns.acquire().await.expect("it is never closed")
    }

    /// Tries until the server answers or the deadline passes. It tries at least twice, since it may be
    /// this process that was frozen past the deadline.
    pub(super) async fn run_in(
        &self,
        _turn: SemaphorePermit<'_>,
        statement: &Statement,
        deadline: Instant,
    ) -> Result<Vec<Row>, Failure> {
        let left = || deadline.saturating_duration_since(Instant::now());
        let (mut pauses, mut silence, mut was_in_doubt) =
            (Pauses::within(left()), self.silence, false);
        loop {
            let started = Instant::now();
            let mut failure = match self.try_once(statement, silence).await {
                Ok(rows) => return Ok(rows),
                Err(failure) => failure,
            };
            let may_pass = failure.is_in_doubt;
            failure.is_in_doubt |= was_in_doubt;
            let pause = pauses.next().or((!was_in_doubt).then_some(Duration::ZERO));
            let Some(pause) = pause.filter(|_| may_pass) else {
                return Err(failure);
            };
            // Whatever ended one connection has probably ended the idle ones.
            lock(&self.idle).clear();
            if started.elapsed() >= silence {
                silence = left().clamp(silence, 2 * silence);
            }
            was_in_doubt = true;
            time::sleep(pause).await;
        }
    }

    async fn try_once(
        &self,
        statement: &Statement,
        silence: Duration,
    ) -> Result<Vec<Row>, Failure> {
        let idle = lock(&self.idle).pop().filter(|it| !it.client.is_closed());
        let connection = match idle {
            Some(connection) => connection,
            None => within(silence, self.connect()).await?,
        };
        let sending = (statement.bytes / SLOWEST_BYTES_PER_MILLI) as u64;
        let silence = silence + Duration::from_millis(sending);
        let mut rows = Vec::new();
        if statement.kind == Kind::Script {
            within(silence, connection.client.batch_execute(&statement.text)).await?;
        } else {
            let end = if statement.kind == Kind::Call {
                ")"
            } else {
                ""
            };
            let text = [&statement.text, end].concat();
            let parameters = statement.parameters.iter();
            let parameters: Vec<_> = parameters
                .map(|(it, of)| (&**it as &(dyn ToSql + Sync), of.clone()))
                .collect();
            let answer = connection.client.query_typed_raw(&text, parameters);
            let mut answer = pin!(within(silence, answer).await?);
            while let Some(row) = within(silence, answer.try_next()).await? {
                rows.push(row);
            }
        }
        lock(&self.idle).push(connection);
        Ok(rows)
    }

    async fn connect(&self) -> Result<Connection, tokio_postgres::Error> {
        let Address { config, tls, .. } = &*self.address;
        let (client, socket) = config.connect(tls.clone()).await?;
        let socket = tokio::spawn(socket).abort_handle();
        Ok(Connection { client, socket })
    }
}

/// Left to itself, the socket would stay open for an answer that may never come.
impl Drop for Connection {
    fn drop(&mut self) {
        self.socket.abort();
    }
}

async fn within<T>(
    limit: Duration,
    work: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> Result<T, Failure> {
    let (error, code) = match time::timeout(limit, work).await {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => (io::Error::other(describe(&error)), error.code().cloned()),
        Err(_) => (
            io::Error::new(io::ErrorKind::TimedOut, "the server did not answer in time"),
            None,
        ),
    };
    // A broken connection, a deadlock, too many clients, a shutdown, or a server demoted to a replica.
    let passing = ["08", "40", "53300", "57", "25006"];
    let may_pass = |code: &SqlState| passing.iter().any(|it| code.code().starts_with(it));
    Err(Failure {
        is_in_doubt: code.as_ref().is_none_or(may_pass),
        error,
        code,
    })
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        failure.error
    }
}

/// The driver keeps the cause out of its own message. The server's detail may quote a step.
pub(super) fn describe(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(said), _) => said.message().into(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}

pub(super) fn column<'a, T: FromSql<'a>>(row: &'a Row, index: usize) -> io::Result<T> {
    row.try_get(index)
        .map_err(|it| io::Error::other(describe(&it)))
}

pub(super) fn only_value<'a, T: FromSql<'a>>(rows: &'a [Row]) -> io::Result<T> {
    column(
        rows.first()
            .ok_or_else(|| io::Error::other("the server gave no row"))?,
        0,
    )
}
