//! One problem with its place, and how it is shown.

use std::prelude::rust_2024::*;
use std::{error, fmt, format, sync::Arc};

use super::{Problem, position::Position};
use crate::printable::Printable;

/// One [`Problem`] in a manifest or a policy, with its place.
///
/// `Display` shows it as a compiler would, and is safe to print on a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub(super) file: Arc<str>,
    pub(super) position: Option<Position>,
    pub(super) key_path: Option<String>,
    pub(super) problem: Problem,
    pub(super) suggestion: Option<Suggestion>,
    pub(in crate::plugins) is_warning: bool,
}

/// What to write instead.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suggestion {
    /// This is most likely what was meant.
    Write(String),
    /// Nothing is near what was written. These are the choices.
    OneOf(Vec<&'static str>),
}

impl Diagnostic {
    /// What is wrong.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What to write instead, where that is known.
    pub fn suggestion(&self) -> Option<&Suggestion> {
        self.suggestion.as_ref()
    }

    /// The problem and the suggestion, on one line.
    pub fn message(&self) -> String {
        match &self.suggestion {
            Some(suggestion) => format!("{}; {suggestion}", self.problem),
            None => self.problem.to_string(),
        }
    }

    /// The file, as the host named it.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1. An embedded block has none, nor has a problem with the whole file.
    pub fn line(&self) -> Option<usize> {
        self.position.as_ref().map(|position| position.line)
    }

    /// The column in characters, from 1, wherever there is a line.
    pub fn column(&self) -> Option<usize> {
        self.position.as_ref().map(|position| position.column)
    }

    /// The line's text, or the part of a long one that is near the problem.
    pub fn excerpt(&self) -> Option<&str> {
        self.position.as_ref().map(|position| &*position.excerpt)
    }

    /// The way to the key or value at fault, such as `lanes.custom."acme.review".capabilities[1]`.
    pub fn key_path(&self) -> Option<&str> {
        self.key_path.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_warning { "warning" } else { "error" };
        let line = self.line().map(|line| line.to_string()).unwrap_or_default();
        let gutter = " ".repeat(line.len().max(1));
        writeln!(f, "{level}: {}", self.problem)?;
        write!(f, "{gutter}--> {}", Printable(&self.file))?;
        if let Some(position) = &self.position {
            write!(f, ":{line}:{}\n{gutter} |", position.column)?;
            write!(f, "\n{line} | {}", position.excerpt)?;
            write!(f, "\n{gutter} | {}", position.underline())?;
        }
        if let Some(key_path) = &self.key_path {
            write!(f, "\n{gutter} = at: {key_path}")?;
        }
        if let Some(suggestion) = &self.suggestion {
            write!(f, "\n{gutter} = help: {suggestion}")?;
        }
        Ok(())
    }
}

impl error::Error for Diagnostic {}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Write(text) => write!(f, "did you mean `{text}`?"),
            Self::OneOf(names) if names.len() == 1 => write!(f, "expected `{}`", names[0]),
            Self::OneOf(names) => write!(f, "expected one of `{}`", names.join("`, `")),
        }
    }
}
