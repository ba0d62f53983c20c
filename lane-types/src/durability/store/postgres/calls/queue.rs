//! Sends all the requests of one kind that are waiting as one statement.
//!
//! Each caller has one request on its way at most, so a slow server makes them wait and no queue
//! grow. A request that stalls or fails leaves its batch, so that it holds up no other.

use std::time::{Duration, Instant};
use std::{io, pin::pin, sync::Arc};

use tokio::sync::{Mutex, mpsc};
use tokio::time;
use tokio_postgres::Row;

use super::super::link::{Cause, Failure, Lent, Listener, Priority, Server, Statement};
use super::super::session::{Session, pause_since};

/// How many batches may be on their way, so that one is run while another waits for the disk.
const SENDERS: usize = 2;

const MOST_REQUESTS: usize = 256;
const ENOUGH_BYTES: usize = 1 << 20;

/// A batch of fewer requests costs more as a statement than for its rows, so the next waits for it.
const MANY_REQUESTS: usize = 64;

/// How long the next waits at most, since a batch may have stalled.
const HEAD_START: Duration = Duration::from_millis(20);

/// The pause after a small batch that was slow. The callers that it answered then join the next
/// batch, which spares a busy server a statement and them a round trip.
const GATHERING: Duration = Duration::from_millis(1);

pub(super) trait Request: Listener + Send + 'static {
    fn asked(&self) -> Instant;

    /// How many bytes of a record it carries.
    fn bytes(&self) -> usize {
        0
    }
}

/// The function that serves a batch of one kind of request.
pub(super) trait Call: Send + Sync + 'static {
    type Request: Request;

    /// Whether a batch that the server turns down is halved, until the request at fault is alone.
    const IS_HALVED: bool = true;

    fn server(&self) -> Server {
        Server::Primary
    }

    fn sort(_batch: &mut [Self::Request]) {}

    fn statement<'a>(&self, batch: &'a [Self::Request]) -> Statement<'a>;

    /// Hands out the answers, and gives back the requests whose rows were locked.
    fn answer(&self, batch: Vec<Self::Request>, rows: &[Row]) -> Vec<Self::Request>;

    /// Gives the request back if it is to be sent again.
    fn fail(&self, request: Self::Request, failure: &Failure) -> Option<Self::Request>;

    /// An [`answer`](Self::answer) with a row for each request.
    fn answer_each(
        &self,
        batch: Vec<Self::Request>,
        rows: &[Row],
        answer: impl Fn(&Self::Request, &Row) -> io::Result<Answered>,
    ) -> Vec<Self::Request> {
        let mut rows = rows.iter();
        let mut again = Vec::new();
        for request in batch {
            match rows.next().map(|row| answer(&request, row)) {
                Some(Ok(Answered::Done)) => {}
                Some(Ok(Answered::Locked)) => again.push(request),
                Some(Err(_)) | None => {
                    let why = "the server's answer is not one that this build's functions give";
                    again.extend(self.fail(request, &Failure::new(Cause::Broken, why)));
                }
            }
        }
        again
    }
}

pub(super) enum Answered {
    Done,
    Locked,
}

pub(super) struct Queue<R>(mpsc::UnboundedSender<R>);

struct Sender<C: Call> {
    call: C,
    session: Session,
    queue: Queue<C::Request>,
    waiting: Mutex<mpsc::UnboundedReceiver<C::Request>>,
}

impl<R: Request> Queue<R> {
    pub(super) fn start<C: Call<Request = R>>(session: &Session, call: C) -> Self {
        let (queue, waiting) = mpsc::unbounded_channel();
        let sender = Arc::new(Sender {
            call,
            session: session.clone(),
            queue: Self(queue.clone()),
            waiting: Mutex::new(waiting),
        });
        for _ in 0..SENDERS {
            session.runtime.spawn(Arc::clone(&sender).keep_sending());
        }
        Self(queue)
    }

    pub(super) fn push(&self, request: R) {
        // The senders last as long as the store does.
        let _ = self.0.send(request);
    }
}

impl<R> Clone for Queue<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<C: Call> Sender<C> {
    async fn keep_sending(self: Arc<Self>) {
        loop {
            let mut waiting = self.waiting.lock().await;
            let Some(first) = waiting.recv().await else {
                return;
            };
            // More may come while it waits for a connection.
            let lent = self.lend().await;
            let mut bytes = first.bytes();
            let mut batch = vec![first];
            while batch.len() < MOST_REQUESTS
                && bytes < ENOUGH_BYTES
                && let Ok(next) = waiting.try_recv()
            {
                bytes += next.bytes();
                batch.push(next);
            }
            C::sort(&mut batch);
            let is_small = batch.len() < MANY_REQUESTS && bytes < ENOUGH_BYTES;
            let is_shared = batch.len() > 1;
            let sent = Instant::now();
            let mut sending = pin!(self.send(lent, batch, 0));
            // Holding `waiting` keeps the other sender back, so that the next batch gathers meanwhile.
            if is_small && time::timeout(HEAD_START, &mut sending).await.is_ok() {
                if is_shared && sent.elapsed() > 2 * GATHERING {
                    time::sleep(GATHERING).await;
                }
                continue;
            }
            drop(waiting);
            sending.await;
        }
    }

    async fn lend(&self) -> Result<Lent, Failure> {
        let pool = &self.session.pool;
        pool.lend(Priority::Ordinary, self.call.server()).await
    }

    async fn send(
        self: &Arc<Self>,
        lent: Result<Lent, Failure>,
        mut batch: Vec<C::Request>,
        silences: u32,
    ) {
        batch.retain(Listener::is_waiting);
        let outcome = match lent {
            Ok(lent) if batch.is_empty() => return lent.give_back(),
            Ok(lent) => {
                let bytes = batch.iter().map(Request::bytes).sum();
                let statement = self.call.statement(&batch).carrying(bytes);
                lent.run(&statement, &batch, silences).await
            }
            Err(failure) => Err(failure),
        };
        let failure = match outcome {
            Ok(rows) => return self.queue_again(self.call.answer(batch, &rows)),
            Err(failure) => failure,
        };
        let may_be_one_request = matches!(failure.cause, Cause::Interrupted | Cause::Refused);
        if C::IS_HALVED && may_be_one_request && batch.len() > 1 {
            self.send_again(batch.split_off(batch.len() / 2), silences);
            return self.send_again(batch, silences);
        }
        let batch = batch.into_iter();
        let again = batch.filter_map(|request| self.call.fail(request, &failure));
        let silences = silences + u32::from(failure.cause == Cause::Silent);
        self.send_again(again.collect(), silences);
    }

    /// For requests whose rows were locked. Those cost a batch nothing, so they may join the next.
    fn queue_again(&self, requests: Vec<C::Request>) {
        let Some(asked) = requests.iter().map(Request::asked).max() else {
            return;
        };
        let queue = self.queue.clone();
        tokio::spawn(async move {
            pause_since(asked).await;
            for request in requests {
                queue.push(request);
            }
        });
    }

    /// For a batch that failed. It stays apart from the requests that come later.
    fn send_again(self: &Arc<Self>, batch: Vec<C::Request>, silences: u32) {
        let Some(asked) = batch.iter().map(Request::asked).max() else {
            return;
        };
        let sender = Arc::clone(self);
        tokio::spawn(async move {
            pause_since(asked).await;
            let lent = sender.lend().await;
            sender.send(lent, batch, silences).await;
        });
    }
}

impl<R: Request> Listener for Vec<R> {
    fn is_waiting(&self) -> bool {
        self.iter().any(R::is_waiting)
    }

    fn note_progress(&self) {
        for request in self {
            request.note_progress();
        }
    }
}
