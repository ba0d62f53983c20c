//! One problem with its place, and how it is shown.

use std::{error, fmt, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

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
    pub(super) cause: String,
    pub(super) suggestion: Option<Suggestion>,
    pub(crate) is_warning: bool,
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
    /// The kind of mistake.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// What to write instead, where that is known.
    pub fn suggestion(&self) -> Option<&Suggestion> {
        self.suggestion.as_ref()
    }

    /// What is wrong and what to write, on one line. Text from the file is cut to 120 characters,
    /// with its control characters escaped.
    pub fn message(&self) -> String {
        match &self.suggestion {
            Some(suggestion) => format!("{}; {suggestion}", self.cause),
            None => self.cause.clone(),
        }
    }

    /// The file, as the host named it.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1. It is `None` in an embedded block, and for a problem with the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.position.as_ref().map(|position| position.line)
    }

    /// The column in characters, from 1. It is `None` whenever [`line`](Self::line) is.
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
        let level = if self.is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let mut group = Group::with_title(level.primary_title(&self.cause));
        let file = Printable(&self.file).to_string();
        group = match &self.position {
            None => group.element(Origin::path(file)),
            Some(position) => {
                let mark = AnnotationKind::Primary.span(position.marked.clone());
                let excerpt = Snippet::source(&position.excerpt).line_start(position.line);
                group.element(excerpt.path(file).annotation(mark))
            }
        };
        if let Some(key_path) = &self.key_path {
            group = group.element(Level::NOTE.with_name("at").message(key_path));
        }
        if let Some(suggestion) = &self.suggestion {
            group = group.element(Level::HELP.message(suggestion.to_string()));
        }
        let text = Renderer::plain().render(&[group]);
        // The second line ends with a column, which the renderer counts in the excerpt. An excerpt may
        // be cut or have escapes, so the column in the file takes its place.
        let lines: Vec<_> = text.splitn(3, '\n').collect();
        match (&lines[..], self.column()) {
            ([title, place, rest], Some(column)) => {
                let place = place.trim_end_matches(|c: char| c.is_ascii_digit());
                write!(f, "{title}\n{place}{column}\n{rest}")
            }
            _ => f.write_str(&text),
        }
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
