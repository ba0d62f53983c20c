//! A store in PostgreSQL, for workers on many machines.
//!
//! The driver runs on one thread of the store's own. Each call is one statement outside any
//! transaction, and is safe to send twice, so it is tried again until it is answered.

mod builder;
mod calls;
mod claim;
mod driver;
mod held;
mod lease;
mod link;
mod schema;
mod session;

use std::{fmt, io, ops::Range, sync::Arc};

use tokio_postgres::types::Type;

use super::{Claim, Ends, Part, Store};
pub use builder::PostgresBuilder;
use calls::Calls;
use claim::PostgresClaim;
use link::{Server, column, only_value};
use schema::Tables;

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
pub struct PostgresStore {
    place: Arc<str>,
    tables: Arc<Tables>,
    calls: Arc<Calls>,
}

impl Store for PostgresStore {
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Claim>>> {
        self.tables.create_if_missing()?;
        let claim = PostgresClaim::take(&self.calls, name)?;
        Ok(claim.map(|claim| Box::new(claim) as _))
    }

    fn revoke(&self, name: &str) -> io::Result<()> {
        if !self.tables.exist()? {
            return Ok(());
        }
        let session = &self.calls.session;
        let holder = session
            .call("lane_holder")
            .with(name.to_owned(), Type::TEXT);
        let claim: Option<i64> = only_value(&session.ask(holder, Server::Primary)?)?;
        if let Some(claim) = claim {
            let revoke = (session.call_as_worker("lane_revoke"))
                .with(name.to_owned(), Type::TEXT)
                .with(claim, Type::INT8);
            session.ask(revoke, Server::Primary)?;
        }
        Ok(())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.read_part(name, 0..u64::MAX)?.map(|part| part.bytes))
    }

    fn read_part(&self, name: &str, range: Range<u64>) -> io::Result<Option<Part>> {
        if !self.tables.exist()? {
            return Ok(None);
        }
        self.calls.reads.part(name, range)
    }

    fn read_ends(&self, names: &[&str], first: u64, last: u64) -> io::Result<Vec<Option<Ends>>> {
        if !self.tables.exist()? {
            return Ok(vec![None; names.len()]);
        }
        self.calls.reads.ends(names, first, last)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        if !self.tables.exist()? {
            return Ok(Vec::new());
        }
        let session = &self.calls.session;
        let rows = session.ask(session.call("lane_names"), Server::Any)?;
        rows.iter().map(|row| column(row, 0)).collect()
    }

    fn is_running(&self, name: &str, attempt: u64) -> io::Result<bool> {
        Ok(self.tables.exist()? && self.calls.reads.running(name)? == Some(attempt))
    }

    fn locate(&self, name: Option<&str>) -> String {
        let place = &self.place;
        name.map_or_else(|| place.to_string(), |name| format!("{place}#{name}"))
    }
}

impl fmt::Debug for PostgresStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PostgresStore").field(&self.place).finish()
    }
}
