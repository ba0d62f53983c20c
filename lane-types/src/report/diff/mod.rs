//! What changed between two matrices, written for the reviewer of a pull request.

mod change;
mod compare;

use std::fmt::{self, Display, Formatter};
use std::prelude::rust_2024::*;

pub use change::Change;

use super::issue_url::IssueLinks;
use super::wording::count;
use super::{Report, Snapshot, markdown, text};

/// What changed between two matrices. [`Report::diff`] makes one.
///
/// Lanes and capabilities are matched by name, so a renamed one is removed and added.
#[derive(Debug, Clone)]
pub struct Diff<'a> {
    changes: Vec<Change<'a>>,
    links: &'a IssueLinks,
}

impl<'a> Diff<'a> {
    pub(super) fn new(old: &'a Snapshot, new: &'a Report) -> Self {
        let mut changes = compare::changes(old, &new.snapshot);
        changes.sort_by_cached_key(Change::group);
        let links = &new.links;
        Self { changes, links }
    }

    /// Whether the two have the same lanes and capabilities, down to their docs and order.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Every change: lost capabilities first, then new deferrals, then the rest.
    pub fn changes(&self) -> &[Change<'a>] {
        &self.changes
    }

    /// The changes under headings, for a terminal.
    pub fn text(&self) -> String {
        Text(self).to_string()
    }

    /// The changes under headings, for a comment on a pull request.
    pub fn markdown(&self) -> String {
        Markdown(self).to_string()
    }

    fn headline(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.changes.len() {
            0 => writeln!(f, "The lane matrix has not changed."),
            n => writeln!(f, "The lane matrix has {}.", count(n, "change", "changes")),
        }
    }

    /// Each heading with its changes.
    fn groups(&self) -> impl Iterator<Item = (&'static str, &[Change<'a>])> {
        let groups = self.changes.chunk_by(|a, b| a.group() == b.group());
        groups.map(|changes| (changes[0].group().title(), changes))
    }
}

struct Text<'a>(&'a Diff<'a>);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.headline(f)?;
        self.0.groups().try_for_each(|(title, changes)| {
            text::titled_list(f, title, changes.iter().map(Change::describe))
        })
    }
}

struct Markdown<'a>(&'a Diff<'a>);

impl Display for Markdown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let writer = markdown::Writer::without_anchors(self.0.links);
        self.0.headline(f)?;
        for (title, changes) in self.0.groups() {
            writeln!(f, "\n### {title}\n")?;
            for change in changes {
                f.write_str("- ")?;
                writer.phrase(f, &change.describe())?;
                writeln!(f)?;
            }
        }
        Ok(())
    }
}
