//! A statement with its arguments, and the values in its answer.

use std::{fmt::Write, io};

use tokio_postgres::Row;
use tokio_postgres::types::{FromSql, ToSql, Type};

use super::failure::describe;

/// It is sent unnamed, with its arguments' types: one round trip, and no state on the connection.
pub(crate) struct Statement<'a> {
    text: String,
    form: Form,
    arguments: Vec<(Box<dyn ToSql + Send + Sync + 'a>, Type)>,
    /// How many bytes of records it carries.
    pub(super) bytes: usize,
}

#[derive(PartialEq)]
enum Form {
    /// The text is a function's name.
    Call,
    Query,
    /// Many statements, which the server runs as one transaction.
    Script,
}

impl<'a> Statement<'a> {
    pub(crate) fn call(function: String) -> Self {
        Self::new(function, Form::Call)
    }

    pub(crate) fn query(text: impl Into<String>) -> Self {
        Self::new(text.into(), Form::Query)
    }

    pub(crate) fn script(text: String) -> Self {
        Self::new(text, Form::Script)
    }

    fn new(text: String, form: Form) -> Self {
        Self {
            text,
            form,
            arguments: Vec::new(),
            bytes: 0,
        }
    }

    pub(crate) fn with(mut self, value: impl ToSql + Send + Sync + 'a, of: Type) -> Self {
        self.arguments.push((Box::new(value), of));
        self
    }

    /// Adds an array, with one element for each of a batch.
    pub(crate) fn with_each<R, T: ToSql + Send + Sync + 'a>(
        self,
        batch: &'a [R],
        element: impl Fn(&'a R) -> T,
        of: Type,
    ) -> Self {
        self.with(batch.iter().map(element).collect::<Vec<T>>(), of)
    }

    /// Notes that it is long, and so needs time to reach the server.
    pub(crate) fn carrying(mut self, bytes: usize) -> Self {
        self.bytes = bytes;
        self
    }

    pub(super) fn is_script(&self) -> bool {
        self.form == Form::Script
    }

    pub(super) fn text_after(&self, label: &str) -> String {
        if self.form != Form::Call {
            return [label, &self.text].concat();
        }
        let mut text = format!("{label}SELECT * FROM {}($1", self.text);
        for number in 2..=self.arguments.len() {
            let _ = write!(text, ",${number}");
        }
        text + ")"
    }

    pub(super) fn arguments(&self) -> Vec<(&(dyn ToSql + Sync), Type)> {
        let arguments = self.arguments.iter();
        arguments
            .map(|(value, of)| (&**value as &(dyn ToSql + Sync), of.clone()))
            .collect()
    }
}

pub(crate) fn column<'a, T: FromSql<'a>>(row: &'a Row, index: usize) -> io::Result<T> {
    let value = row.try_get(index);
    value.map_err(|error| io::Error::other(describe(&error)))
}

pub(crate) fn only_value<'a, T: FromSql<'a>>(rows: &'a [Row]) -> io::Result<T> {
    match rows.first() {
        Some(row) => column(row, 0),
        None => Err(io::Error::other("the server gave no row")),
    }
}
