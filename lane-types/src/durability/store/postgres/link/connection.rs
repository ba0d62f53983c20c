//! One connection, which runs one statement at a time.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{future, pin::pin, time::Duration};

use futures_util::TryStreamExt;
use tokio::{task::AbortHandle, time};
use tokio_postgres::{AsyncMessage, Client, Config, Row};

use super::failure::{Cause, Failure};
use super::{statement::Statement, tls::Tls};

pub(super) struct Connection {
    client: Client,
    tls: Tls,
    socket: AbortHandle,
    signs: Arc<Signs>,
    /// A comment before each of its statements, by which the server can be asked about one. A
    /// process id would not serve behind a pooler.
    pub(super) label: String,
}

/// What the server has said beside its answers.
#[derive(Default)]
struct Signs {
    was_heard: AtomicBool,
    stopped_waiting_for_standby: AtomicBool,
}

impl Connection {
    pub(super) async fn open(config: &Config, tls: &Tls) -> Result<Self, Failure> {
        let connected = config.connect(tls.clone()).await;
        let (client, mut socket) = connected.map_err(|error| Failure::of_connecting(&error))?;
        let signs = Arc::new(Signs::default());
        let noted = Arc::clone(&signs);
        let socket = tokio::spawn(async move {
            while let Some(Ok(message)) = future::poll_fn(|task| socket.poll_message(task)).await {
                noted.note(&message);
            }
        });
        Ok(Self {
            client,
            tls: tls.clone(),
            socket: socket.abort_handle(),
            signs,
            label: format!("/* {:016x} */ ", RandomState::new().hash_one(())),
        })
    }

    pub(super) fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    pub(super) async fn execute(&self, statement: &Statement<'_>) -> Result<Vec<Row>, Failure> {
        self.signs.was_heard.store(false, Relaxed);
        let rows = self.rows(statement).await;
        if self.signs.stopped_waiting_for_standby.swap(false, Relaxed) {
            let why = "the commit was cancelled while it waited for a synchronous standby";
            return Err(Failure::new(Cause::Broken, why));
        }
        rows.map_err(|error| Failure::of_statement(&error))
    }

    async fn rows(&self, statement: &Statement<'_>) -> Result<Vec<Row>, tokio_postgres::Error> {
        let text = statement.text_after(&self.label);
        let mut rows = Vec::new();
        if statement.is_script() {
            self.client.batch_execute(&text).await?;
            return Ok(rows);
        }
        let answer = self.client.query_typed_raw(&text, statement.arguments());
        let mut answer = pin!(answer.await?);
        while let Some(row) = answer.try_next().await? {
            self.signs.was_heard.store(true, Relaxed);
            rows.push(row);
        }
        Ok(rows)
    }

    /// Whether a row or a notice has come since this was last asked.
    pub(super) fn take_was_heard(&self) -> bool {
        self.signs.was_heard.swap(false, Relaxed)
    }

    /// Asks the server to give up on the statement. The request takes none of its connections.
    pub(super) fn cancel(&self, limit: Duration) {
        let token = self.client.cancel_token();
        let tls = self.tls.clone();
        tokio::spawn(async move { time::timeout(limit, token.cancel_query(tls)).await });
    }
}

impl Signs {
    fn note(&self, message: &AsyncMessage) {
        self.was_heard.store(true, Relaxed);
        // The server then reports success. The warning's text is translated, and this name is not.
        if let AsyncMessage::Notice(notice) = message
            && notice.routine() == Some("SyncRepWaitForLSN")
        {
            self.stopped_waiting_for_standby.store(true, Relaxed);
        }
    }
}

/// Left to itself, the socket would stay open for an answer that may never come.
impl Drop for Connection {
    fn drop(&mut self) {
        self.socket.abort();
    }
}
