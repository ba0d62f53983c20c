//! The settings of a store in PostgreSQL, and its start.

use std::{fmt, io, ops::Range, sync::Arc, time::Duration};

use super::link::{Address, Pool, invalid};
use super::schema::{self, Tables};
use super::session::{SchemaName, Session, random_number};
use super::{PostgresStore, calls::Calls, driver::Driver};
use crate::durability::Error;

const LEASES: Range<Duration> = Duration::from_millis(10)..Duration::from_secs(7 * 24 * 60 * 60);

/// The settings of a [`PostgresStore`], from [`PostgresStore::builder`].
#[derive(Clone)]
#[must_use = "a builder does nothing until it connects"]
pub struct PostgresBuilder {
    url: String,
    schema: Option<String>,
    creates: bool,
    lease: Duration,
    timeout: Duration,
    connections: usize,
}

impl PostgresStore {
    /// Connects with the default settings. The store's tables are created if they are missing, and
    /// migrated if an earlier release made them.
    ///
    /// The URL is libpq's, such as `postgres://user:password@host/database?sslmode=require`. It may
    /// also have `schema=NAME`.
    pub fn connect(url: &str) -> Result<Self, Error> {
        Self::builder(url).connect()
    }

    /// Starts from the default settings.
    pub fn builder(url: &str) -> PostgresBuilder {
        PostgresBuilder {
            url: url.into(),
            schema: None,
            creates: true,
            lease: Duration::from_secs(30),
            timeout: Duration::from_secs(10),
            connections: 8,
        }
    }
}

impl PostgresBuilder {
    /// The schema that holds the tables: by default the URL's, or else `lane_types`.
    ///
    /// One that you name is created when a key is first opened, so reading under a mistyped name
    /// leaves nothing behind.
    pub fn schema(mut self, name: &str) -> Self {
        self.schema = Some(name.into());
        self
    }

    /// Whether missing tables are created, as they are by default. If not, connecting fails without
    /// them: a program that only reads would take a mistyped schema for an empty one.
    pub fn create(mut self, creates: bool) -> Self {
        self.creates = creates;
        self
    }

    /// How long a claim outlives the last word from its worker: 30 seconds by default.
    ///
    /// A shorter one frees a dead worker's keys sooner, and costs a live one its keys after a shorter
    /// pause or outage.
    pub fn lease(mut self, lease: Duration) -> Self {
        self.lease = lease;
        self
    }

    /// How long a read or an open waits for the server: 10 seconds by default. A write waits for as
    /// long as its lease is renewed, and for this long at least.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// The most connections to hold: 8 by default, and at least 2, since one is kept to renew leases.
    pub fn connections(mut self, connections: usize) -> Self {
        self.connections = connections;
        self
    }

    /// Connects, and creates or migrates the store's tables if it must.
    pub fn connect(self) -> Result<PostgresStore, Error> {
        let address = Address::parse(&self.url);
        let address = address.map_err(|cause| Error::store("PostgreSQL", cause))?;
        let named = self.schema.clone().or_else(|| address.schema.clone());
        let schema = named.as_deref().unwrap_or(schema::DEFAULT);
        let place = format!("{address}?schema={schema}");
        let started = self.start(address, schema, &place);
        started.map_err(|cause| Error::store(place, cause))
    }

    /// [`connect`](Self::connect), without blocking.
    pub async fn connect_async(self) -> Result<PostgresStore, Error> {
        blocking::unblock(|| self.connect()).await
    }

    fn start(&self, address: Address, schema: &str, place: &str) -> io::Result<PostgresStore> {
        if !LEASES.contains(&self.lease) {
            return Err(invalid(
                "the lease must be at least 10 ms, and under a week",
            ));
        } else if !(2..=1000).contains(&self.connections) {
            return Err(invalid("the store takes from 2 to 1000 connections"));
        }
        let timeout = self.timeout.min(LEASES.end);
        let driver = Driver::start()?;
        let session = Session {
            pool: Arc::new(Pool::new(address, self.connections, self.lease, timeout)),
            runtime: driver.runtime.clone(),
            schema: SchemaName::new(schema)?,
            worker: random_number(),
            lease: self.lease,
            timeout,
        };
        let pool = Arc::clone(&session.pool);
        driver.run(async move { pool.start().await })??;
        let tables = Tables::find(session.clone(), schema != schema::DEFAULT, self.creates)?;
        Ok(PostgresStore {
            place: place.into(),
            tables: Arc::new(tables),
            calls: Arc::new(Calls::start(session, driver)),
        })
    }
}

// Leaves the URL out, since it may hold a password.
impl fmt::Debug for PostgresBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PostgresBuilder")
            .field("schema", &self.schema)
            .field("creates", &self.creates)
            .field("lease", &self.lease)
            .field("timeout", &self.timeout)
            .field("connections", &self.connections)
            .finish_non_exhaustive()
    }
}
