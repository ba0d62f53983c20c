//! Running text that keeps users' words apart from ours, so that each format can escape them.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::printable::Printable;

/// A piece of a sentence. It displays as plain text on one line.
#[derive(Clone, Default)]
pub(super) struct RichText<'a>(pub(super) Vec<Span<'a>>);

#[derive(Clone)]
pub(super) enum Span<'a> {
    /// Our own words, which are markup in no format.
    Words(Cow<'static, str>),
    /// A user's words.
    Quote(&'a str),
    /// A user's expression or path.
    Code(&'a str),
    /// A name that has a place in the document to link to.
    Name(Subject<'a>),
    Issue(&'a str),
}

/// Something that has a heading of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject<'a> {
    Lane(&'a str),
    Capability(&'a str),
    /// A row of a survey.
    Site(&'a str),
    /// A column of a survey.
    Field(&'a str),
}

impl<'a> Subject<'a> {
    pub(super) fn name(self) -> &'a str {
        let (Self::Lane(name) | Self::Capability(name) | Self::Site(name) | Self::Field(name)) =
            self;
        name
    }
}

/// Starts a text with our own words.
pub(super) fn words<'a>(words: impl Into<Cow<'static, str>>) -> RichText<'a> {
    RichText::default().words(words)
}

/// Starts a text with a user's words.
pub(super) fn quote(text: &str) -> RichText<'_> {
    RichText::default().quote(text)
}

/// Starts a text with a name.
pub(super) fn name(subject: Subject<'_>) -> RichText<'_> {
    RichText::default().push(Span::Name(subject))
}

/// Names with commas between them, or "none".
pub(super) fn list<'a>(names: impl IntoIterator<Item = Subject<'a>>) -> RichText<'a> {
    RichText::join(", ", names.into_iter().map(name)).unwrap_or_else(|| words("none"))
}

impl<'a> RichText<'a> {
    /// The parts with `separator` between them, if there are any.
    pub(super) fn join(
        separator: &'static str,
        parts: impl IntoIterator<Item = Self>,
    ) -> Option<Self> {
        let mut parts = parts.into_iter();
        let mut joined = parts.next()?;
        for part in parts {
            joined = joined.words(separator).then(part);
        }
        Some(joined)
    }

    pub(super) fn words(self, words: impl Into<Cow<'static, str>>) -> Self {
        self.push(Span::Words(words.into()))
    }

    pub(super) fn quote(self, text: &'a str) -> Self {
        self.push(Span::Quote(text))
    }

    pub(super) fn code(self, text: &'a str) -> Self {
        self.push(Span::Code(text))
    }

    pub(super) fn issue(self, issue: &'a str) -> Self {
        self.push(Span::Issue(issue))
    }

    pub(super) fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    fn push(mut self, span: Span<'a>) -> Self {
        self.0.push(span);
        self
    }
}

impl Display for RichText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for span in &self.0 {
            match span {
                Span::Words(words) => f.write_str(words)?,
                Span::Quote(text) | Span::Code(text) | Span::Issue(text) => OneLine(text).fmt(f)?,
                Span::Name(subject) => OneLine(subject.name()).fmt(f)?,
            }
        }
        Ok(())
    }
}

/// Displays a user's text with line breaks as spaces, and other control characters as escapes.
pub(super) struct OneLine<'a>(pub(super) &'a str);

impl Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, word) in self.0.split_ascii_whitespace().enumerate() {
            if index > 0 {
                f.write_str(" ")?;
            }
            Printable(word).fmt(f)?;
        }
        Ok(())
    }
}

/// Splits a doc comment at its blank lines, and before each item of a list.
pub(super) fn paragraphs(docs: &str) -> Vec<RichText<'_>> {
    let mut paragraphs = Vec::new();
    let mut open: Option<RichText> = None;
    for line in docs.lines().map(str::trim_ascii) {
        if line.is_empty() || line.starts_with("- ") || line.starts_with("* ") {
            paragraphs.extend(open.take());
        }
        if !line.is_empty() {
            open = Some(match open {
                Some(paragraph) => paragraph.words(" ").quote(line),
                None => quote(line),
            });
        }
    }
    paragraphs.extend(open);
    paragraphs
}
