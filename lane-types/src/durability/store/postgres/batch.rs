//! Sends all the appends that are waiting as one statement.
//!
//! A claim has one append on its way at most, so a slow server makes lanes wait and no queue grow.

use std::time::{Duration, Instant};
use std::{io, iter, mem, sync::Arc};

use tokio::runtime;
use tokio::sync::{Mutex, mpsc};
use tokio_postgres::types::Type;

use super::lease::with_lease;
use super::pool::{Pool, Statement, only_value};
use super::schema::Schema;
use crate::durability::ClaimLost;

/// How many batches may be on their way, so that one is run while another waits for the disk.
const SENDERS: usize = 3;
const MOST_APPENDS: usize = 256;
const ENOUGH_BYTES: usize = 1 << 20;

/// What `lane_append_one` raises for a lost claim.
const LOST: &str = "LT001";

pub(super) struct Append {
    pub(super) record: i64,
    pub(super) claim: i64,
    pub(super) write: i64,
    pub(super) bytes: Vec<u8>,
    pub(super) asked: Instant,
    pub(super) done: Box<dyn FnOnce(io::Result<()>) + Send>,
}

pub(super) struct Batches(mpsc::UnboundedSender<Append>);

struct Sender {
    waiting: Mutex<mpsc::UnboundedReceiver<Append>>,
    pool: Arc<Pool>,
    schema: Schema,
    lease: Duration,
    patience: Duration,
}

impl Batches {
    pub(super) fn start(
        runtime: &runtime::Handle,
        pool: &Arc<Pool>,
        schema: &Schema,
        lease: Duration,
        timeout: Duration,
    ) -> Self {
        let (queue, waiting) = mpsc::unbounded_channel();
        let sender = Arc::new(Sender {
            waiting: Mutex::new(waiting),
            pool: Arc::clone(pool),
            schema: schema.clone(),
            lease,
            patience: lease.max(timeout),
        });
        for sender in vec![sender; SENDERS] {
            runtime.spawn(async move { while sender.send_next().await.is_some() {} });
        }
        Self(queue)
    }

    pub(super) fn push(&self, append: Append) {
        if let Err(mpsc::error::SendError(append)) = self.0.send(append) {
            (append.done)(Err(ClaimLost.into()));
        }
    }
}

impl Sender {
    async fn send_next(&self) -> Option<()> {
        let mut waiting = self.waiting.lock().await;
        let first = waiting.recv().await?;
        // More may come while it waits for a connection.
        let turn = self.pool.turn().await;
        let (deadline, mut bytes) = (first.asked + self.patience, first.bytes.len());
        let more = iter::from_fn(|| {
            let next = (bytes < ENOUGH_BYTES).then(|| waiting.try_recv().ok())??;
            bytes += next.bytes.len();
            Some(next)
        });
        let mut batch: Vec<_> = iter::once(first).chain(more).take(MOST_APPENDS).collect();
        drop(waiting);

        let append = self.statement(&mut batch);
        let answer = self.pool.run_in(turn, &append, deadline).await;
        let all = || batch.iter().map(|it| it.claim).collect();
        let lost: io::Result<Vec<i64>> = match answer {
            Ok(_) if batch.len() == 1 => Ok(Vec::new()),
            Ok(rows) => Ok(only_value(&rows).unwrap_or_else(|_| all())),
            Err(failure) if failure.is_in_doubt => Ok(all()),
            Err(failure) if failure.code.as_ref().is_some_and(|it| it.code() == LOST) => Ok(all()),
            Err(failure) => Err(failure.into()),
        };
        for append in batch {
            (append.done)(match &lost {
                Ok(lost) if lost.contains(&append.claim) => Err(ClaimLost.into()),
                Ok(_) => Ok(()),
                Err(error) => Err(io::Error::other(error.to_string())),
            });
        }
        Some(())
    }

    fn statement(&self, batch: &mut [Append]) -> Statement {
        if let [only] = batch {
            return with_lease(self.schema.call_procedure("append_one"), self.lease)
                .with(only.record, Type::INT8)
                .with(only.claim, Type::INT8)
                .with(only.write, Type::INT8)
                .with_piece(mem::take(&mut only.bytes));
        }
        let pieces = batch
            .iter_mut()
            .map(|it| mem::take(&mut it.bytes))
            .collect();
        let each = |field: fn(&Append) -> i64| batch.iter().map(field).collect::<Vec<_>>();
        with_lease(self.schema.call("append"), self.lease)
            .with(each(|it| it.record), Type::INT8_ARRAY)
            .with(each(|it| it.claim), Type::INT8_ARRAY)
            .with(each(|it| it.write), Type::INT8_ARRAY)
            .with_pieces(pieces)
    }
}
