//! Renews the leases of all of a store's claims, in one statement.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio::time::{self, MissedTickBehavior};
use tokio_postgres::types::Type;

use super::held::Held;
use super::link::{Failure, Listener, Priority, Server};
use super::session::{Session, millis, pause_since};
use crate::durability::lock;

pub(crate) struct Leases {
    session: Session,
    /// By the claim's number.
    held: Mutex<HashMap<i64, Arc<Held>>>,
    renewals: Mutex<Renewals>,
}

struct Renewals {
    /// When one last got through, or none was needed.
    last_word: Instant,
    failure: Option<Failure>,
}

impl Leases {
    pub(super) fn start(session: &Session) -> Arc<Self> {
        let renewals = Renewals {
            last_word: Instant::now(),
            failure: None,
        };
        let leases = Arc::new(Self {
            session: session.clone(),
            held: Mutex::default(),
            renewals: Mutex::new(renewals),
        });
        session.runtime.spawn(Arc::clone(&leases).keep_renewing());
        session
            .runtime
            .spawn(Arc::clone(&leases).end_hopeless_writes());
        leases
    }

    pub(super) fn hold(&self, held: &Arc<Held>) {
        lock(&self.held).insert(held.claim, Arc::clone(held));
    }

    pub(super) fn let_go(&self, held: &Held) {
        lock(&self.held).remove(&held.claim);
    }

    pub(super) fn holds_any(&self) -> bool {
        !lock(&self.held).is_empty()
    }

    async fn keep_renewing(self: Arc<Self>) {
        let mut ticks = time::interval(self.session.lease / 4);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            ticks.tick().await;
            let due = Instant::now();
            while let Err(failure) = self.renew().await {
                lock(&self.renewals).failure = Some(failure);
                pause_since(due).await;
            }
            self.note_progress();
        }
    }

    async fn renew(&self) -> Result<(), Failure> {
        if !self.holds_any() {
            return Ok(());
        }
        let pool = &self.session.pool;
        let lent = pool.lend(Priority::Urgent, Server::Primary).await?;
        let mut claims: Vec<_> = lock(&self.held).values().cloned().collect();
        claims.retain(|held| !held.is_lost());
        let renew = (self.session.call_with_lease("lane_renew"))
            .with(millis(pool.silence / 2), Type::INT8)
            .with_each(&claims, |held| held.record, Type::INT8_ARRAY)
            .with_each(&claims, |held| held.claim, Type::INT8_ARRAY);
        lent.run(&renew, self, 0).await.map(drop)
    }

    /// A write waits for a slow server for as long as its lease is kept. This ends it after that.
    async fn end_hopeless_writes(self: Arc<Self>) {
        let Session { pool, lease, .. } = &self.session;
        // A renewal that is waiting for a lock is heard from only once in each silence.
        let lapse = (*lease).max(4 * pool.silence);
        let mut looks_since_lapse = 0;
        loop {
            time::sleep(pool.silence).await;
            let renewals = lock(&self.renewals);
            let has_lapsed = renewals.last_word.elapsed() > lapse;
            looks_since_lapse = if has_lapsed {
                looks_since_lapse + 1
            } else {
                0_u64
            };
            // Not at the first look: it may be this process that was frozen, with an answer unread.
            if looks_since_lapse > 1 {
                let reason = renewals.failure.clone().or_else(|| pool.failure());
                let reason = reason.unwrap_or_else(Failure::silent);
                let claims: Vec<_> = lock(&self.held).values().cloned().collect();
                drop(renewals);
                for held in claims {
                    held.lose_if_waiting(self.session.patience(), &reason);
                }
            }
        }
    }
}

impl Listener for Leases {
    fn is_waiting(&self) -> bool {
        true
    }

    fn note_progress(&self) {
        *lock(&self.renewals) = Renewals {
            last_word: Instant::now(),
            failure: None,
        };
    }
}
