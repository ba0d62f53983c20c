//! What changed between two matrices, written for the reviewer of a pull request.

mod change;
mod compare;
mod heading;
mod lines;
mod loss;

use std::collections::HashMap;

use indexmap::IndexMap;

pub use change::Change;

use super::issue_url::IssueLinks;
use super::markdown::{Links, Markdown};
use super::wording::count;
use super::{Report, Snapshot, text};
use heading::Heading;
use lines::{Line, lines};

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

    /// Whether the two matrices have the same lanes and capabilities, down to their docs and order.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Every change, with the weightiest first: new escapes, other changes after which less is proven,
    /// dropped restrictions, lost capabilities, and then the rest.
    pub fn changes(&self) -> &[Change<'a>] {
        &self.changes
    }

    /// The changes under headings, for a terminal.
    pub fn text(&self) -> String {
        let mut written = self.headline();
        for (title, lines) in self.groups() {
            written += &text::titled_list(title, lines.iter().map(|line| &line.text));
        }
        written
    }

    /// The changes under headings, for a comment on a pull request. It stays within GitHub's
    /// limit for one: changes that do not fit are counted under their heading.
    pub fn markdown(&self) -> String {
        // A comment has no headings for names to link to.
        let links = Links {
            issues: self.links,
            anchors: HashMap::new(),
        };
        let mut parts = vec![self.headline()];
        let mut room = MAX_MARKDOWN_BYTES;
        for (title, lines) in self.groups() {
            parts.push(format!("\n### {title}\n\n"));
            let mut omitted = 0;
            for line in lines {
                let item = format!("- {}\n", Markdown(&line.text, &links));
                if item.len() <= room {
                    room -= item.len();
                    parts.push(item);
                } else {
                    omitted += line.changes;
                }
            }
            if omitted > 0 {
                let more = count(omitted, "more change", "more changes");
                parts.push(format!("- … and {more}, for which a comment has no room\n"));
            }
        }
        parts.concat()
    }

    fn headline(&self) -> String {
        match self.changes.len() {
            0 => "The lane matrix has not changed.\n".into(),
            changes => format!(
                "The lane matrix has {}.\n",
                count(changes, "change", "changes")
            ),
        }
    }

    /// Each title with its lines.
    fn groups(&self) -> impl Iterator<Item = (&'static str, Vec<Line<'a>>)> {
        let mut groups = IndexMap::<_, Vec<_>>::new();
        let mut rest = self.changes.as_slice();
        for headings in self.headings.chunk_by(PartialEq::eq) {
            let heading = headings[0];
            let (changes, later) = rest.split_at(headings.len());
            rest = later;
            // Every kind of loss has the same title, so several headings may add to one group.
            let group = groups.entry(heading.title()).or_default();
            for mut line in lines(changes) {
                if let Heading::LessProven(loss) = heading {
                    line.text = line.text.words(". ").words(loss.consequence());
                }
                group.push(line);
            }
        }
        groups.into_iter()
    }
}
