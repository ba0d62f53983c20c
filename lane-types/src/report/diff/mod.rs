//! What changed between two matrices, written for the reviewer of a pull request.

mod change;
mod compare;
mod heading;
mod lines;

use std::fmt::{self, Display, Formatter};

pub use change::Change;

use super::issue_url::IssueLinks;
use super::rich_text::RichText;
use super::wording::count;
use super::{Report, Snapshot, markdown, text};
use heading::Heading;
use lines::lines;

/// GitHub refuses a comment of over 65,536 characters. The rest is for the headings and for
/// whatever the caller puts around the diff.
const MAX_MARKDOWN_BYTES: usize = 60_000;

/// What changed between two matrices. [`Report::diff`] makes one.
///
/// Lanes and capabilities are matched by name, so a renamed one is removed and added.
#[derive(Debug, Clone)]
pub struct Diff<'a> {
    changes: Vec<Change<'a>>,
    /// One for each change.
    headings: Vec<Heading>,
    links: &'a IssueLinks,
}

impl<'a> Diff<'a> {
    pub(super) fn new(old: &'a Snapshot, new: &'a Report) -> Self {
        let mut changes = compare::changes(old, &new.snapshot);
        changes.sort_by_key(|&(heading, _)| heading);
        let (headings, changes) = changes.into_iter().unzip();
        let links = &new.links;
        Self {
            changes,
            headings,
            links,
        }
    }

    /// Whether the two have the same lanes and capabilities, down to their docs and order.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Every change: new escapes first, then dropped restrictions, lost capabilities and the rest.
    pub fn changes(&self) -> &[Change<'a>] {
        &self.changes
    }

    /// The changes under headings, for a terminal.
    pub fn text(&self) -> String {
        Text(self).to_string()
    }

    /// The changes under headings, for a comment on a pull request. It stays within GitHub's
    /// limit for one: changes that do not fit are counted under their heading.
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
        let mut rest = self.changes.as_slice();
        self.headings.chunk_by(PartialEq::eq).map(move |headings| {
            let changes;
            (changes, rest) = rest.split_at(headings.len());
            (headings[0].title(), changes)
        })
    }
}

struct Text<'a>(&'a Diff<'a>);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.headline(f)?;
        self.0.groups().try_for_each(|(title, changes)| {
            text::titled_list(f, title, lines(changes).into_iter().map(|(line, _)| line))
        })
    }
}

struct Markdown<'a>(&'a Diff<'a>);

impl Display for Markdown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let writer = markdown::Writer::without_anchors(self.0.links);
        self.0.headline(f)?;
        let mut room = MAX_MARKDOWN_BYTES;
        for (title, changes) in self.0.groups() {
            writeln!(f, "\n### {title}\n")?;
            let mut omitted = 0;
            for (line, changes) in lines(changes) {
                let item = Item(&writer, &line).to_string();
                match room.checked_sub(item.len()) {
                    Some(left) => {
                        room = left;
                        f.write_str(&item)?;
                    }
                    None => omitted += changes,
                }
            }
            if omitted > 0 {
                let omitted = count(omitted, "more change", "more changes");
                writeln!(f, "- … and {omitted}, for which a comment has no room")?;
            }
        }
        Ok(())
    }
}

struct Item<'a>(&'a markdown::Writer<'a>, &'a RichText<'a>);

impl Display for Item<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.item(f, self.1)
    }
}
