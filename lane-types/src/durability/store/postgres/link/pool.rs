//! A few connections to one server, of which one is kept for what must not wait.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, pin::pin};

use tokio::{sync::Notify, time};

use super::address::{Address, Server};
use super::connection::Connection;
use super::failure::{Cause, Failure};
use crate::durability::lock;

/// The shortest and the longest that the server is given before it is checked on.
const SILENCE: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(2));

/// The pause after failing to connect, with no connection and with some to be going on with.
const RECONNECT_PAUSE: (Duration, Duration) = (Duration::from_millis(50), Duration::from_secs(1));

pub(crate) struct Pool {
    address: Address,
    size: usize,
    timeout: Duration,
    /// How long a statement goes unanswered before the server is asked about it.
    pub(crate) silence: Duration,
    state: Mutex<State>,
    changed: Notify,
    /// Ordinary borrowers wait here, so that they are served in order.
    line: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct State {
    /// The host that last took a connection. Those to any other are closed as they come back.
    host: usize,
    idle: Vec<Connection>,
    lent: usize,
    lent_ordinary: usize,
    urgent_waiting: usize,
    is_connecting: bool,
    /// Once the store has written, it connects to no standby that it can pass over.
    is_writer: bool,
    /// How the last try at connecting failed, if it did.
    failure: Option<Failure>,
    connects_made: u64,
    connects_failed: u64,
    /// How many tries in a row have met silence. Each gets twice the time of the last.
    connects_silent: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Priority {
    Ordinary,
    /// A renewal or a check on the server. It goes first, and may take the last connection.
    Urgent,
}

/// A borrowed connection. Dropping it closes it, since it may be in the middle of a statement.
pub(crate) struct Lent {
    pub(super) pool: Arc<Pool>,
    pub(super) priority: Priority,
    connection: Option<Connection>,
    host: usize,
    connects_made_before: u64,
}

/// Counts as an urgent borrower that is waiting, while it lives.
struct UrgentWait<'a>(&'a Pool);

impl Pool {
    pub(crate) fn new(address: Address, size: usize, lease: Duration, timeout: Duration) -> Self {
        let state = State {
            host: address.first_host(),
            ..State::default()
        };
        Self {
            address,
            size,
            timeout,
            // A lost answer must leave time for another try within the lease.
            silence: (lease.min(timeout) / 5).clamp(SILENCE.0, SILENCE.1),
            state: Mutex::new(state),
            changed: Notify::new(),
            line: tokio::sync::Mutex::default(),
        }
    }

    /// Makes the first connection. A wrong address or password is told of at once, and only silence
    /// is tried again.
    pub(crate) async fn start(&self) -> Result<(), Failure> {
        let started = Instant::now();
        loop {
            match self.connect(Server::Any).await {
                Err(Cause::Silent) if started.elapsed() < self.timeout => {}
                _ => return self.failure().map_or(Ok(()), Err),
            }
        }
    }

    /// Why the last try at connecting failed, if it did.
    pub(crate) fn failure(&self) -> Option<Failure> {
        lock(&self.state).failure.clone()
    }

    /// Has every later connection go to a primary, where there is a choice.
    pub(crate) fn note_write(&self) {
        lock(&self.state).is_writer = true;
    }

    /// Waits for a connection. It fails only if there is none at all, and none can be made.
    pub(crate) async fn lend(
        self: &Arc<Self>,
        priority: Priority,
        needed: Server,
    ) -> Result<Lent, Failure> {
        let failed_before = lock(&self.state).connects_failed;
        let (_place_in_line, _urgent_wait) = match priority {
            Priority::Ordinary => (Some(self.line.lock().await), None),
            Priority::Urgent => (None, Some(UrgentWait::new(self))),
        };
        loop {
            let mut changed = pin!(self.changed.notified());
            changed.as_mut().enable();
            if let Some(lent) = self.try_lend(priority, needed) {
                return Ok(lent);
            }
            if let Some(failure) = lock(&self.state).failure_since(failed_before) {
                return Err(failure);
            }
            changed.await;
        }
    }

    fn try_lend(self: &Arc<Self>, priority: Priority, needed: Server) -> Option<Lent> {
        let mut state = lock(&self.state);
        state.idle.retain(|connection| !connection.is_closed());
        let open = state.open();
        // A store that the server leaves only one connection shares it.
        let has_turn = state.urgent_waiting == 0 && state.lent_ordinary + 1 < open.max(2);
        let may_take = priority == Priority::Urgent || has_turn;
        let connection = may_take.then(|| state.idle.pop()).flatten();

        // The second is made before it is needed, since the server may be full by then.
        let wants_more = connection.is_none() || open < 2;
        if wants_more && open < self.size && !mem::replace(&mut state.is_connecting, true) {
            let needed = if state.is_writer {
                Server::Primary
            } else {
                needed
            };
            tokio::spawn(Arc::clone(self).grow(needed));
        }
        Some(self.note_lent(&mut state, connection?, priority))
    }

    /// Every connection that is not in use.
    pub(super) fn lend_idle(self: &Arc<Self>) -> Vec<Lent> {
        let mut state = lock(&self.state);
        let idle = mem::take(&mut state.idle).into_iter();
        idle.map(|connection| self.note_lent(&mut state, connection, Priority::Urgent))
            .collect()
    }

    fn note_lent(
        self: &Arc<Self>,
        state: &mut State,
        connection: Connection,
        priority: Priority,
    ) -> Lent {
        state.lent += 1;
        state.lent_ordinary += usize::from(priority == Priority::Ordinary);
        Lent {
            pool: Arc::clone(self),
            priority,
            connection: Some(connection),
            host: state.host,
            connects_made_before: state.connects_made,
        }
    }

    async fn grow(self: Arc<Self>, needed: Server) {
        if self.connect(needed).await.is_err() {
            self.changed.notify_waiters();
            let has_none = lock(&self.state).open() == 0;
            let (short, long) = RECONNECT_PAUSE;
            time::sleep(if has_none {
                short
            } else {
                long.min(self.silence)
            })
            .await;
        }
        lock(&self.state).is_connecting = false;
        self.changed.notify_waiters();
    }

    async fn connect(&self, needed: Server) -> Result<(), Cause> {
        let (first, silences) = {
            let state = lock(&self.state);
            (state.host, state.connects_silent)
        };
        let limit = (self.timeout / 5).clamp(SILENCE.0, SILENCE.1) * (1 << silences.min(2));
        let connected = self.address.connect(first, needed, limit).await;

        let mut state = lock(&self.state);
        match connected {
            Ok((host, connection)) => {
                if mem::replace(&mut state.host, host) != host {
                    state.idle.clear();
                }
                state.idle.push(connection);
                state.connects_made += 1;
                (state.failure, state.connects_silent) = (None, 0);
                Ok(())
            }
            Err(mut failure) => {
                let cause = failure.cause;
                if cause == Cause::Silent {
                    state.connects_silent += 1;
                    // No statement was sent, so none is in doubt.
                    failure.cause = Cause::Unreachable;
                }
                state.connects_failed += 1;
                state.failure = Some(failure);
                Err(cause)
            }
        }
    }
}

impl State {
    fn open(&self) -> usize {
        self.idle.len() + self.lent
    }

    fn failure_since(&self, failed_before: u64) -> Option<Failure> {
        let is_hopeless = self.open() == 0 && self.connects_failed > failed_before;
        self.failure.clone().filter(|_| is_hopeless)
    }
}

impl Lent {
    pub(super) fn connection(&self) -> &Connection {
        self.connection
            .as_ref()
            .expect("it is taken only at the end")
    }

    /// Whether closing it is of any use: it stands in the way of a new connection, or a newer one has
    /// been made. A server that is full or frozen would give none in its place.
    pub(super) fn is_replaceable(&self) -> bool {
        let state = lock(&self.pool.state);
        state.open() == self.pool.size || state.connects_made > self.connects_made_before
    }

    pub(crate) fn give_back(mut self) {
        let mut state = lock(&self.pool.state);
        if self.host == state.host {
            state.idle.extend(self.connection.take());
        }
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        let mut state = lock(&self.pool.state);
        state.lent -= 1;
        state.lent_ordinary -= usize::from(self.priority == Priority::Ordinary);
        self.pool.changed.notify_waiters();
    }
}

impl<'a> UrgentWait<'a> {
    fn new(pool: &'a Pool) -> Self {
        lock(&pool.state).urgent_waiting += 1;
        Self(pool)
    }
}

impl Drop for UrgentWait<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).urgent_waiting -= 1;
        self.0.changed.notify_waiters();
    }
}
