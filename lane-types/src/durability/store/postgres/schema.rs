//! Creates the store's tables and functions, and migrates those of an earlier version.
//!
//! The work is in functions because the server keeps their plans, which a transaction pooler does not
//! break, as it does prepared statements. None names its schema, so that it can be renamed.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tokio_postgres::types::Type;

use super::link::{Server, Statement, column, only_value};
use super::session::Session;

pub(super) const DEFAULT: &str = "lane_types";

/// The one that `sql/tables.sql` creates.
const VERSION: i32 = 2;

/// The first with `plan_cache_mode`.
const OLDEST_SERVER: i32 = 12;

const FUNCTIONS: &str = concat!(
    include_str!("sql/leases.sql"),
    include_str!("sql/claims.sql"),
    include_str!("sql/writes.sql"),
    include_str!("sql/reads.sql"),
);

/// Keeps a function's plans on the indexes, even those that were made while the tables were empty.
/// A plan that cannot obey looks so costly that it would be compiled on each call.
const INDEX_PLANS: &str = "SET enable_seqscan = off SET enable_hashjoin = off \
    SET enable_mergejoin = off SET plan_cache_mode = force_generic_plan SET jit = off";

const SURVEY: &str = "SELECT current_setting('server_version_num')::integer / 10000, \
    to_regnamespace($1) IS NOT NULL, to_regclass($1 || '.lane_version') IS NOT NULL, \
    has_database_privilege(current_database(), 'CREATE')";

pub(super) struct Tables {
    session: Session,
    /// Once they have been seen, missing tables are an error and not an empty store.
    are_ready: AtomicBool,
}

#[derive(Clone, Copy, PartialEq)]
enum Found {
    NoSchema { may_create: bool },
    NoTables,
    Version(i32),
}

impl Tables {
    /// A schema that the user has named may be mistyped, so only a claim creates it.
    pub(super) fn find(session: Session, is_named: bool, creates: bool) -> io::Result<Self> {
        let tables = Self {
            session,
            are_ready: AtomicBool::new(false),
        };
        match tables.survey()? {
            Found::NoSchema { .. } if !creates => Err(missing("there is no such schema")),
            Found::NoTables if !creates => {
                Err(missing("the schema has none of the store's tables"))
            }
            Found::NoSchema { may_create: false } => Err(missing(
                "there is no such schema, and permission denied to create one in this database",
            )),
            Found::NoSchema { .. } if is_named => Ok(tables),
            found => tables.prepare(found).map(|()| tables),
        }
    }

    /// Whether there is anything to read.
    pub(super) fn exist(&self) -> io::Result<bool> {
        if self.are_ready.load(Relaxed) {
            return Ok(true);
        }
        match self.survey()? {
            found @ Found::Version(_) => self.prepare(found).map(|()| true),
            _ => Ok(false),
        }
    }

    pub(super) fn create_if_missing(&self) -> io::Result<()> {
        if self.are_ready.load(Relaxed) {
            return Ok(());
        }
        self.prepare(self.survey()?)
    }

    /// Of many processes that start at once, one does everything, in one transaction. The others
    /// fail on a name that it has taken or dropped, and then find its work.
    fn prepare(&self, found: Found) -> io::Result<()> {
        let (script, task) = match found {
            Found::Version(VERSION) => {
                self.are_ready.store(true, Relaxed);
                return Ok(());
            }
            Found::Version(1) => (
                [
                    include_str!("sql/from_version_1.sql"),
                    FUNCTIONS,
                    include_str!("sql/privileges.sql"),
                ]
                .concat(),
                "migrate the tables from version 1, which takes their owner and the primary",
            ),
            Found::Version(version) => {
                return Err(io::Error::other(format!(
                    "the tables have version {version}, and this build knows version {VERSION}; \
                     upgrade lane-types"
                )));
            }
            Found::NoSchema { .. } | Found::NoTables => (
                [include_str!("sql/tables.sql"), FUNCTIONS].concat(),
                "create the tables",
            ),
        };
        let outcome = self.run(&script, found);
        match self.survey()? {
            changed if changed != found => self.prepare(changed),
            _ => outcome.map_err(|error| io::Error::other(format!("cannot {task}: {error}"))),
        }
    }

    fn run(&self, script: &str, found: Found) -> io::Result<()> {
        let schema = &self.session.schema;
        // `IF NOT EXISTS` would ask for the right to create a schema even where there is one.
        let create_schema = match found {
            Found::NoSchema { .. } => format!("CREATE SCHEMA {};", schema.quoted),
            _ => String::new(),
        };
        let script = format!(
            "{create_schema} SET LOCAL search_path = {}; {}",
            schema.search_path,
            script.replace(":index_plans", INDEX_PLANS)
        );
        let ran = self.session.ask(Statement::script(script), Server::Primary);
        ran.map(drop)
    }

    fn survey(&self) -> io::Result<Found> {
        let schema = &self.session.schema.quoted;
        let survey = Statement::query(SURVEY).with(schema.clone(), Type::TEXT);
        let rows = self.session.ask(survey, Server::Any)?;
        let server: i32 = only_value(&rows)?;
        if server < OLDEST_SERVER {
            return Err(io::Error::other(format!(
                "the server is PostgreSQL {server}, and the store needs {OLDEST_SERVER} or later"
            )));
        }
        let has_schema = column::<bool>(&rows[0], 1)?;
        let has_tables = column(&rows[0], 2)?;
        if has_tables {
            let ask = Statement::query(format!("SELECT version FROM {schema}.lane_version"));
            only_value(&self.session.ask(ask, Server::Any)?).map(Found::Version)
        } else if has_schema {
            Ok(Found::NoTables)
        } else {
            let may_create = column(&rows[0], 3)?;
            Ok(Found::NoSchema { may_create })
        }
    }
}

fn missing(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, what)
}
