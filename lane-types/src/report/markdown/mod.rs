//! The document for a code host.

mod escape;

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use super::Report;
use super::grid::Grid;
use super::issue_url::IssueLinks;
use super::outline::{Entry, Fact, Section, Topic, sections};
use super::overview::{List, overview};
use super::rich_text::{OneLine, RichText, Span, Subject, name, words};
use escape::{Code, Escaped, Link, Prose};

/// A wider grid is split evenly, because a code host scrolls the lane names out of sight.
const MAX_COLUMNS: usize = 12;

pub(super) struct Document<'a>(pub(super) &'a Report);

/// Displays a text with its names and issues as links.
pub(super) struct Markdown<'a>(pub(super) &'a RichText<'a>, pub(super) &'a Links<'a>);

/// Where a document's issues and names lead. A name without a heading is no link.
pub(super) struct Links<'a> {
    pub(super) issues: &'a IssueLinks,
    pub(super) anchors: HashMap<Subject<'a>, String>,
}

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let snapshot = &self.0.snapshot;
        let sections = sections(snapshot);
        let links = &Links {
            issues: &self.0.links,
            anchors: anchors(&sections),
        };
        writeln!(f, "# Lane matrix: {}\n", Prose(snapshot.name()))?;
        writeln!(f, "{}.", snapshot.summary())?;
        writeln!(f, "Generated from the declaration: make changes there.")?;
        paragraphs(f, &snapshot.opening(), links)?;
        body(f, &snapshot.grid(), &overview(snapshot), &sections, links)
    }
}

/// All that follows a document's opening.
pub(super) fn body(
    f: &mut Formatter<'_>,
    marks: &Grid<'_>,
    lists: &[List<'_>],
    sections: &[Section<'_>],
    links: &Links<'_>,
) -> fmt::Result {
    grid(f, marks, links)?;
    legend(f, marks)?;
    for (title, items) in lists {
        writeln!(f, "\n## {title}\n")?;
        for item in items {
            writeln!(f, "- {}", Markdown(&item.text, links))?;
            for detail in &item.details {
                writeln!(f, "  - {}", Markdown(detail, links))?;
            }
        }
    }
    for section in sections {
        writeln!(f, "\n## {}", section.title)?;
        paragraphs(f, section.note.as_slice(), links)?;
        for entry in &section.entries {
            write_entry(f, entry, links)?;
        }
    }
    Ok(())
}

impl Display for Markdown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(RichText(spans), links) = self;
        for span in spans {
            match span {
                Span::Words(words) => f.write_str(words)?,
                Span::Quote(text) => Prose(text).fmt(f)?,
                Span::Code(text) => Code(text).fmt(f)?,
                Span::Name(subject) => match links.anchors.get(subject) {
                    Some(anchor) => write!(f, "[{}](#{anchor})", Escaped(subject.name()))?,
                    None => Prose(subject.name()).fmt(f)?,
                },
                Span::Issue(issue) => match links.issues.url(issue) {
                    Some(url) => Link(issue, &url).fmt(f)?,
                    None => Prose(issue).fmt(f)?,
                },
            }
        }
        Ok(())
    }
}

fn grid(f: &mut Formatter<'_>, grid: &Grid<'_>, links: &Links<'_>) -> fmt::Result {
    let columns = &grid.columns;
    let tables = columns.len().div_ceil(MAX_COLUMNS).max(1);
    for table in 0..tables {
        let start = (table * columns.len()).div_ceil(tables);
        let end = ((table + 1) * columns.len()).div_ceil(tables);
        write!(f, "\n| {} |", grid.headings.join(" | "))?;
        for column in &columns[start..end] {
            write!(f, " {} |", Markdown(&name(*column), links))?;
        }
        let left_aligned = "---|".repeat(grid.headings.len());
        writeln!(f, "\n|{left_aligned}{}", ":-:|".repeat(end - start))?;
        for row in &grid.rows {
            f.write_str("|")?;
            for label in &row.labels {
                write!(f, " {} |", Markdown(label, links))?;
            }
            for (mark, suffix) in row.marks.iter().take(end).skip(start) {
                write!(f, " {mark}{suffix} |")?;
            }
            writeln!(f)?;
        }
    }
    Ok(())
}

fn write_entry(f: &mut Formatter<'_>, entry: &Entry<'_>, links: &Links<'_>) -> fmt::Result {
    let heading = match entry.topic {
        Topic::Subject(subject) => words(noun(subject)).words(" ").quote(subject.name()),
        Topic::Issue(issue) => words("Issue ").issue(issue),
        Topic::NoTicket => words("No ticket"),
    };
    writeln!(f, "\n### {}", Markdown(&heading, links))?;
    paragraphs(f, &entry.paragraphs, links)?;
    if !entry.facts.is_empty() {
        writeln!(f)?;
    }
    for Fact { label, cells, why } in &entry.facts {
        write!(f, "- **{}** {}", label.word, Markdown(cells, links))?;
        if let Some(why) = why {
            write!(f, ": {}", Markdown(why, links))?;
        }
        writeln!(f)?;
    }
    Ok(())
}

fn paragraphs(f: &mut Formatter<'_>, texts: &[RichText<'_>], links: &Links<'_>) -> fmt::Result {
    for text in texts {
        writeln!(f, "\n{}", Markdown(text, links))?;
    }
    Ok(())
}

fn legend(f: &mut Formatter<'_>, grid: &Grid<'_>) -> fmt::Result {
    writeln!(f)?;
    for label in &grid.legend {
        writeln!(
            f,
            "- `{}` **{}**: {}",
            label.mark, label.word, label.meaning
        )?;
    }
    writeln!(f, "\n{}", grid.notes.join("\n"))
}

/// Starts a heading, so that a lane and a capability of one name get different anchors.
fn noun(subject: Subject) -> &'static str {
    match subject {
        Subject::Lane(_) => "Lane",
        Subject::Capability(_) => "Capability",
        Subject::Site(_) => "Site",
        Subject::Field(_) => "Field",
    }
}

/// The anchors that code hosts derive from the headings: lower case, without punctuation, and
/// numbered where two would be the same.
pub(super) fn anchors<'a>(sections: &[Section<'a>]) -> HashMap<Subject<'a>, String> {
    let mut anchors = HashMap::new();
    let mut uses = HashMap::<String, usize>::new();
    for entry in sections.iter().flat_map(|section| &section.entries) {
        let Topic::Subject(subject) = entry.topic else {
            continue;
        };
        let heading = format!("{} {}", noun(subject), OneLine(subject.name()));
        let mut slug = heading.to_lowercase().replace(' ', "-");
        slug.retain(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        let mut anchor = slug.clone();
        while uses.contains_key(&anchor) {
            let repeats = uses.entry(slug.clone()).or_default();
            *repeats += 1;
            anchor = format!("{slug}-{repeats}");
        }
        uses.insert(anchor.clone(), 0);
        anchors.insert(subject, anchor);
    }
    anchors
}
