//! Renews the leases of all of a store's claims, in one statement.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};
use std::{collections::HashMap, time::Duration};

use tokio::time::{self, MissedTickBehavior};
use tokio_postgres::types::Type;

use super::pool::{Pool, Statement};
use super::schema::Schema;
use crate::durability::mailbox::lock;

pub(super) struct Leases {
    pub(super) length: Duration,
    /// The id of each claim's record, by the claim's number.
    held: Mutex<HashMap<i64, i64>>,
}

impl Leases {
    pub(super) fn new(length: Duration) -> Self {
        let held = Mutex::default();
        Self { length, held }
    }

    /// A number for a claim. The claimant picks it, to know its own claim after a lost answer.
    pub(super) fn new_claim() -> i64 {
        RandomState::new().hash_one(()).cast_signed()
    }

    pub(super) fn hold(&self, claim: i64, record: i64) {
        lock(&self.held).insert(claim, record);
    }

    pub(super) fn let_go(&self, claim: i64) {
        lock(&self.held).remove(&claim);
    }

    /// It has a pool of its own, so that no backlog of other work can hold it up.
    pub(super) async fn renew(self: Arc<Self>, pool: Arc<Pool>, schema: Schema) {
        let mut ticks = time::interval(self.length / 4);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            ticks.tick().await;
            let (claims, records): (Vec<i64>, Vec<i64>) = lock(&self.held).iter().unzip();
            if !claims.is_empty() {
                let renew = with_lease(schema.call("renew"), self.length)
                    .with(records, Type::INT8_ARRAY)
                    .with(claims, Type::INT8_ARRAY);
                // A claim that is not renewed runs out, and its next write says so.
                let _ = pool.run(&renew, self.length / 2).await;
            }
        }
    }
}

pub(super) fn with_lease(statement: Statement, lease: Duration) -> Statement {
    statement.with_count(lease.as_millis().try_into().unwrap_or(u64::MAX))
}
