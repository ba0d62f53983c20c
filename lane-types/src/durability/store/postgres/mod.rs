//! A store in PostgreSQL, for workers on many machines.
//!
//! The driver runs on one thread of the store's own. Each call is one statement outside any
//! transaction, and is safe to send twice, so it is tried again until it is answered.

mod address;
mod batch;
mod claim;
mod lease;
mod pool;
mod schema;
mod tls;

use std::{fmt, io, ops::Range, sync::Arc, thread, time::Duration};

use tokio::{runtime, sync::oneshot};
use tokio_postgres::{Row, types::Type};

use super::{Claim, Ends, Part, Store};
use crate::durability::{Error, background, mailbox};
use address::Address;
use batch::Batches;
use claim::PostgresClaim;
use lease::Leases;
use pool::{Pool, Statement};
use schema::Schema;

const LEASES: Range<Duration> = Duration::from_millis(10)..Duration::from_secs(7 * 24 * 60 * 60);

/// Keeps records in PostgreSQL. Clones share its connections, and so do all of its handles.
///
/// A claim is a lease, renewed in the background and timed by the server. A worker that is killed,
/// frozen or cut off loses it, and can then write no more.
///
/// ```no_run
/// use lane_types::durability::{PostgresStore, Records};
///
/// let store = PostgresStore::connect("postgres://engine@db.internal/jobs?sslmode=verify-full")?;
/// let records = Records::new(store);
/// # Ok::<(), lane_types::durability::Error>(())
/// ```
#[derive(Clone)]
pub struct PostgresStore(Arc<Shared>);

/// The settings of a [`PostgresStore`], from [`PostgresStore::builder`].
#[derive(Clone)]
#[must_use = "a builder does nothing until it connects"]
pub struct PostgresBuilder {
    url: String,
    schema: Option<String>,
    lease: Duration,
    timeout: Duration,
    connections: usize,
}

struct Shared {
    place: String,
    schema: Schema,
    timeout: Duration,
    pool: Arc<Pool>,
    leases: Arc<Leases>,
    batches: Batches,
    driver: Driver,
}

/// The thread that runs the driver, until this is dropped.
struct Driver {
    runtime: runtime::Handle,
    _stop: oneshot::Sender<()>,
}

impl PostgresStore {
    /// Connects with the default settings, and creates the store's tables if they are missing.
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
            lease: Duration::from_secs(30),
            timeout: Duration::from_secs(10),
            connections: 8,
        }
    }
}

impl PostgresBuilder {
    /// The schema that holds the tables: by default the URL's, or else `lane_types`.
    pub fn schema(mut self, name: &str) -> Self {
        self.schema = Some(name.into());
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

    /// How long a call goes on trying to reach the server: 10 seconds by default. A write goes on
    /// for the lease, if that is longer.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// The most connections to hold: 8 by default, and at least 2, since one only renews leases.
    pub fn connections(mut self, connections: usize) -> Self {
        self.connections = connections;
        self
    }

    /// Connects, and creates the store's tables if they are missing.
    pub fn connect(self) -> Result<PostgresStore, Error> {
        let address = Address::parse(&self.url).map_err(|it| Error::store("PostgreSQL", it))?;
        let name = self.schema.as_ref().or(address.schema.as_ref());
        let name = name.map_or(schema::DEFAULT, String::as_str).to_owned();
        let place = format!("{address}?schema={name}");
        let shared = self.start(address, &name, place.clone());
        let shared = shared.map_err(|cause| Error::store(place, cause))?;
        Ok(PostgresStore(Arc::new(shared)))
    }

    /// [`connect`](Self::connect), without blocking.
    pub async fn connect_async(self) -> Result<PostgresStore, Error> {
        background::spawn(|| self.connect()).finish().await
    }

    fn start(&self, address: Address, schema: &str, place: String) -> io::Result<Shared> {
        if !LEASES.contains(&self.lease) {
            return Err(invalid(
                "the lease must be at least 10 ms, and under a week",
            ));
        } else if !(2..=1000).contains(&self.connections) {
            return Err(invalid("the store takes from 2 to 1000 connections"));
        }
        let (schema, address) = (Schema::new(schema)?, Arc::new(address));
        let timeout = self.timeout.min(LEASES.end);
        // A lost answer must leave time for another try within the lease.
        let silence = (self.lease.min(timeout) / 4).max(Duration::from_millis(100));
        let pool = |size| Arc::new(Pool::new(Arc::clone(&address), size, silence));
        let (pool, renewals) = (pool(self.connections - 1), pool(1));

        let driver = Driver::start()?;
        driver.run(schema.clone().prepare(Arc::clone(&pool), timeout))?;
        let leases = Arc::new(Leases::new(self.lease));
        let renewing = Arc::clone(&leases).renew(renewals, schema.clone());
        driver.runtime.spawn(renewing);
        let batches = Batches::start(&driver.runtime, &pool, &schema, self.lease, timeout);
        Ok(Shared {
            place,
            schema,
            timeout,
            pool,
            leases,
            batches,
            driver,
        })
    }
}

impl Driver {
    fn start() -> io::Result<Self> {
        let (stop, stopped) = oneshot::channel();
        let (sender, started) = mailbox::channel();
        // The runtime is made and dropped over there, since this thread may be another runtime's.
        let drive = move || match runtime::Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => {
                sender.send(Ok(runtime.handle().clone()));
                let _ = runtime.block_on(stopped);
            }
            Err(error) => sender.send(Err(error)),
        };
        let thread = thread::Builder::new().name("lane-postgres".into());
        thread.spawn(drive)?;
        Ok(Self {
            runtime: started.wait()?,
            _stop: stop,
        })
    }

    fn run<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> T {
        let (sender, result) = mailbox::channel();
        self.runtime.spawn(async { sender.send(work.await) });
        result.wait()
    }
}

impl Shared {
    fn query(&self, statement: Statement) -> io::Result<Vec<Row>> {
        let (pool, timeout) = (Arc::clone(&self.pool), self.timeout);
        let rows = self
            .driver
            .run(async move { pool.run(&statement, timeout).await });
        Ok(rows?)
    }

    fn call_about(&self, function: &str, name: &str) -> Statement {
        self.schema.call(function).with(name.to_owned(), Type::TEXT)
    }
}

impl Store for PostgresStore {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        Ok(PostgresClaim::new(&self.0, name)?.map(|claim| Box::new(claim) as _))
    }

    fn revoke(&self, name: &str) -> io::Result<()> {
        self.0.query(self.0.call_about("revoke", name)).map(drop)
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.read_part(name, 0..u64::MAX)?.map(|part| part.bytes))
    }

    fn read_part(&self, name: &str, range: Range<u64>) -> io::Result<Option<Part>> {
        let read = self.0.call_about("read", name);
        let rows = self
            .0
            .query(read.with_count(range.start).with_count(range.end))?;
        let Some(first) = rows.first() else {
            return Ok(None);
        };
        let record_len = pool::column::<i64>(first, 0)?.cast_unsigned();
        let mut bytes = Vec::new();
        for row in rows {
            bytes.extend(pool::column::<Option<&[u8]>>(&row, 1)?.unwrap_or_default());
        }
        // A lost last piece would otherwise pass for a shorter record.
        if bytes.len() as u64 != range.end.min(record_len).saturating_sub(range.start) {
            return Err(io::Error::other("rows of the record are missing"));
        }
        Ok(Some(Part { bytes, record_len }))
    }

    fn read_ends(&self, names: &[&str], first: u64, last: u64) -> io::Result<Vec<Option<Ends>>> {
        let owned_names: Vec<String> = names.iter().map(|&name| name.into()).collect();
        let read = self
            .0
            .schema
            .read_ends()
            .with(owned_names, Type::TEXT_ARRAY);
        let rows = self.0.query(read.with_count(first).with_count(last))?;
        let ends = rows.iter().map(|row| {
            let Some(record_len) = pool::column::<Option<i64>>(row, 0)? else {
                return Ok(None);
            };
            Ok(Some(Ends {
                record_len: record_len.cast_unsigned(),
                running: pool::column::<Option<i64>>(row, 1)?.map(i64::cast_unsigned),
                first: pool::column::<Option<Vec<u8>>>(row, 2)?.unwrap_or_default(),
                last: pool::column::<Option<Vec<u8>>>(row, 3)?.unwrap_or_default(),
            }))
        });
        ends.collect()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let rows = self.0.query(self.0.schema.call("names"))?;
        rows.iter().map(|row| pool::column(row, 0)).collect()
    }

    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        let ask = self.0.call_about("is_running", name).with_count(attempt);
        pool::only_value(&self.0.query(ask)?)
    }

    fn locate(&self, name: Option<&str>) -> String {
        let place = &self.0.place;
        name.map_or_else(|| place.clone(), |name| format!("{place}#{name}"))
    }
}

fn invalid(why: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why.into())
}

impl fmt::Debug for PostgresStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PostgresStore").field(&self.0.place).finish()
    }
}

// Leaves the URL out, since it may hold a password.
impl fmt::Debug for PostgresBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PostgresBuilder")
            .field("schema", &self.schema)
            .field("lease", &self.lease)
            .field("timeout", &self.timeout)
            .field("connections", &self.connections)
            .finish_non_exhaustive()
    }
}
