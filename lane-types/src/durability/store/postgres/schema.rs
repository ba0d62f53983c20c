//! Creates the store's tables and functions, and checks their version.

use std::{io, sync::Arc, time::Duration};

use tokio_postgres::{error::SqlState, types::Type};

use super::invalid;
use super::pool::{Pool, Statement, only_value};

pub(super) const DEFAULT: &str = "lane_types";

/// The one that `schema.sql` creates.
const VERSION: i32 = 1;

/// A schema's name, quoted.
#[derive(Clone)]
pub(super) struct Schema(Arc<str>);

impl Schema {
    pub(super) fn new(name: &str) -> io::Result<Self> {
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        if !(1..=63).contains(&name.len()) || !name.chars().all(is_plain) {
            let rule = "a schema's name is 1 to 63 bytes of letters, digits, `_` and `-`";
            return Err(invalid(rule));
        }
        Ok(Self(format!("\"{name}\"").into()))
    }

    /// A call of one of the functions in `schema.sql`.
    pub(super) fn call(&self, function: &str) -> Statement {
        Statement::call(&format!("SELECT * FROM {}.lane_{function}", self.0))
    }

    pub(super) fn call_procedure(&self, procedure: &str) -> Statement {
        Statement::call(&format!("CALL {}.lane_{procedure}", self.0))
    }

    pub(super) fn read_ends(&self) -> Statement {
        let query = "SELECT r.len, CASE WHEN r.expires > clock_timestamp() THEN r.attempt END,
                (SELECT string_agg(_bytes, '') FROM :schema.lane_read(r.name, 0, $2)),
                (SELECT string_agg(_bytes, '')
                    FROM :schema.lane_read(r.name, greatest(r.len - $3, $2), r.len))
            FROM unnest($1) WITH ORDINALITY AS asked (name, place)
            LEFT JOIN :schema.lane_records r ON r.name = asked.name
            ORDER BY asked.place";
        Statement::query(query.replace(":schema", &self.0))
    }

    /// Of many processes that start at once, one creates everything, in one transaction. The others
    /// fail on a name that it has taken, and then find its work.
    pub(super) async fn prepare(self, pool: Arc<Pool>, timeout: Duration) -> io::Result<()> {
        pool.check_address(timeout).await?;
        let mut found = self.version(&pool, timeout).await?;
        if found.is_none() {
            let created = self.create(&pool, timeout).await;
            found = self.version(&pool, timeout).await?;
            created.or_else(|error| found.map(drop).ok_or(error))?;
        }
        match found {
            Some(VERSION) | None => Ok(()),
            Some(version) => Err(io::Error::other(format!(
                "the tables have version {version}, and this build knows version {VERSION}; \
                 upgrade lane-types"
            ))),
        }
    }

    async fn version(&self, pool: &Pool, timeout: Duration) -> io::Result<Option<i32>> {
        let ask = Statement::query(format!("SELECT version FROM {}.lane_version", self.0));
        match pool.run(&ask, timeout).await {
            Err(failure) if failure.code == Some(SqlState::UNDEFINED_TABLE) => Ok(None),
            rows => only_value(&rows?).map(Some),
        }
    }

    async fn create(&self, pool: &Pool, timeout: Duration) -> io::Result<()> {
        // `IF NOT EXISTS` would ask for the right to create a schema even where there is one.
        let ask = Statement::query("SELECT to_regnamespace($1) IS NOT NULL".into());
        let ask = ask.with(self.0.to_string(), Type::TEXT);
        let exists: bool = only_value(&pool.run(&ask, timeout).await?)?;
        let schema = if exists { "" } else { "CREATE SCHEMA :schema;" };
        let script = [schema, include_str!("schema.sql")].concat();
        let script = Statement::script(script.replace(":schema", &self.0));
        pool.run(&script, timeout).await?;
        Ok(())
    }
}
