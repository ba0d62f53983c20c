//! Waits for a statement's answer, and tells a slow server from a connection that has died.
//!
//! Closing a connection does not stop its statement, and the server would keep a process for each
//! one that was given up on. So a silent connection is closed only once the server, asked over
//! another, says that it is not at work on it.

use std::{pin::pin, sync::Arc, time::Duration};

use futures_util::future::{Either, select};
use tokio::time;
use tokio_postgres::{Row, types::Type};

use super::address::Server;
use super::failure::{Cause, Failure};
use super::pool::{Lent, Pool, Priority};
use super::statement::{Statement, only_value};

/// A statement gets more time for each of its bytes, at this rate.
const SLOWEST_BYTES_PER_MILLI: usize = 1 << 10;

const IS_AT_WORK: &str = "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE starts_with(query, $1) \
    AND state = 'active' AND wait_event_type IS DISTINCT FROM 'Client')";

/// Whoever a statement is for.
pub(crate) trait Listener: Sync {
    /// A statement that nobody waits for is cancelled.
    fn is_waiting(&self) -> bool;

    /// The answer is slow, but rows or notices are coming.
    fn note_progress(&self) {}
}

impl Lent {
    /// Sends the statement once. Each of the `silences` that earlier tries met doubles its time.
    pub(crate) async fn run(
        self,
        statement: &Statement<'_>,
        listener: &impl Listener,
        silences: u32,
    ) -> Result<Vec<Row>, Failure> {
        let sending = Duration::from_millis((statement.bytes / SLOWEST_BYTES_PER_MILLI) as u64);
        let first_wait = (self.pool.silence + sending) * (1 << silences.min(4));
        let outcome = {
            let answer = pin!(self.connection().execute(statement));
            let death = pin!(self.until_dead(first_wait, listener));
            match select(answer, death).await {
                Either::Left((outcome, _)) => outcome,
                Either::Right(_) => Err(Failure::silent()),
            }
        };
        // A new connection may find a server that takes writes.
        let is_spent =
            |failure: &Failure| failure.is_in_doubt() || failure.cause == Cause::ReadOnly;
        if !outcome.as_ref().is_err_and(is_spent) {
            self.give_back();
        }
        outcome
    }

    async fn until_dead(&self, first_wait: Duration, listener: &impl Listener) {
        let connection = self.connection();
        let silence = self.pool.silence;
        time::sleep(first_wait).await;
        loop {
            if !listener.is_waiting() {
                connection.cancel(silence);
            }
            if connection.take_was_heard() {
                listener.note_progress();
                time::sleep(silence).await;
                continue;
            }
            let next_check = time::Instant::now() + silence;
            let asked = time::timeout_at(next_check, self.pool.is_at_work(&connection.label));
            let is_dead = match asked.await {
                Ok(Some(is_at_work)) => !is_at_work,
                // If every connection is silent, one must make way for asking. A renewal waits for
                // no disk or standby, and speaks while it waits for a lock.
                _ => self.priority == Priority::Urgent && self.is_replaceable(),
            };
            if is_dead {
                // The answer may be on its way, or the server may not track its statements.
                time::sleep(silence / 8).await;
                if !connection.take_was_heard() {
                    return connection.cancel(silence);
                }
            }
            time::sleep_until(next_check).await;
        }
    }

    /// Runs a statement that nothing on the server can hold up.
    async fn check(self, statement: Statement<'static>) -> Option<Vec<Row>> {
        let rows = {
            let mut answer = pin!(self.connection().execute(&statement));
            loop {
                match time::timeout(self.pool.silence, &mut answer).await {
                    Ok(rows) => break rows.ok()?,
                    Err(_) if self.is_replaceable() => return None,
                    Err(_) => {}
                }
            }
        };
        self.give_back();
        Some(rows)
    }
}

impl Pool {
    /// Whether the server is running a statement with this label, if it can be asked.
    async fn is_at_work(self: &Arc<Self>, label: &str) -> Option<bool> {
        // What silenced one connection may have silenced all, so each must show that it works.
        for idle in self.lend_idle() {
            tokio::spawn(idle.check(Statement::query("SELECT")));
        }
        let lent = self.lend(Priority::Urgent, Server::Any).await.ok()?;
        let ask = Statement::query(IS_AT_WORK).with(label.to_owned(), Type::TEXT);
        // In a task of its own, so that its connection is kept if the answer is no longer wanted.
        let rows = tokio::spawn(lent.check(ask)).await.ok()??;
        only_value(&rows).ok()
    }
}
