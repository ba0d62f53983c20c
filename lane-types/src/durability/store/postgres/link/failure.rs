//! Why a statement got no answer, and so whether to send it again.

use std::{error::Error as _, fmt, io};

use tokio_postgres::error::{Severity, SqlState};

#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) cause: Cause,
    pub(crate) code: Option<SqlState>,
    pub(super) message: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    /// No connection could be had, so the statement was not sent.
    Unreachable,
    /// The connection broke, and the statement may have run.
    Broken,
    /// Nothing was heard, and the statement may have run, or may yet.
    Silent,
    /// The server takes no writes. Another may, or this one once it is promoted.
    ReadOnly,
    /// The server gave up on the statement: for a timeout, say, or a deadlock.
    Interrupted,
    /// The server would say the same again.
    Refused,
}

impl Failure {
    pub(crate) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self {
            cause,
            code: None,
            message: message.into(),
        }
    }

    pub(crate) fn silent() -> Self {
        Self::new(Cause::Silent, "the server did not answer in time")
    }

    pub(super) fn of_statement(error: &tokio_postgres::Error) -> Self {
        // A fatal error can follow a commit. Class 08 is also what a pooler says of its own link.
        let refusal = error.as_db_error().filter(|said| {
            said.parsed_severity() == Some(Severity::Error) && !is_in_class(said.code(), "08")
        });
        let cause = match refusal.map(tokio_postgres::error::DbError::code) {
            None => Cause::Broken,
            Some(&SqlState::READ_ONLY_SQL_TRANSACTION) => Cause::ReadOnly,
            Some(&SqlState::QUERY_CANCELED | &SqlState::LOCK_NOT_AVAILABLE) => Cause::Interrupted,
            Some(code) if is_in_class(code, "40") => Cause::Interrupted,
            Some(_) => Cause::Refused,
        };
        Self::of(cause, error)
    }

    pub(super) fn of_connecting(error: &tokio_postgres::Error) -> Self {
        // A broken link, a server that is full, and one that is starting or stopping.
        let may_pass = |code| {
            ["08", "53", "57"]
                .iter()
                .any(|class| is_in_class(code, class))
        };
        if error.code().is_none_or(may_pass) {
            Self::of(Cause::Unreachable, error)
        } else {
            Self::of(Cause::Refused, error)
        }
    }

    fn of(cause: Cause, error: &tokio_postgres::Error) -> Self {
        Self {
            cause,
            code: error.code().cloned(),
            message: describe(error),
        }
    }

    /// Whether the statement may have had its effect.
    pub(crate) fn is_in_doubt(&self) -> bool {
        matches!(self.cause, Cause::Broken | Cause::Silent)
    }
}

fn is_in_class(code: &SqlState, class: &str) -> bool {
    code.code().starts_with(class)
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        match failure.cause {
            Cause::Silent => Self::new(io::ErrorKind::TimedOut, failure.message),
            _ => Self::other(failure.message),
        }
    }
}

/// The driver keeps the cause out of its own message. The server's detail may quote a step.
pub(super) fn describe(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(said), _) => said.message().into(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}

pub(crate) fn invalid(why: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why.into())
}
