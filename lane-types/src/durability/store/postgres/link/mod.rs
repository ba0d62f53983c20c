//! Gets a statement to the server and its answer back. Nothing here knows of records.

mod address;
mod connection;
mod environment;
mod failure;
mod pool;
mod statement;
mod tls;
mod url;
mod watch;

pub(super) use address::{Address, Server};
pub(super) use failure::{Cause, Failure, invalid};
pub(super) use pool::{Lent, Pool, Priority};
pub(super) use statement::{Statement, column, only_value};
pub(super) use watch::Listener;
