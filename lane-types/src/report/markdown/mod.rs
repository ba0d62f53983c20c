//! The document for a code host.

mod escape;

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter, Write};

use super::issue_url::IssueLinks;
use super::outline::{Entry, Section, Topic, sections};
use super::overview::overview;
use super::posture::Label;
use super::rich_text::{OneLine, RichText, Span, Subject};
use super::{Report, Snapshot};
use escape::{Code, Escaped, Link, Prose};

/// A wider grid is split evenly, because a code host scrolls the lane names out of sight.
const MAX_COLUMNS: usize = 12;

pub(super) struct Markdown<'a>(pub(super) &'a Report);

impl Display for Markdown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Report { snapshot, links } = self.0;
        let sections = sections(snapshot);
        let writer = Writer {
            links,
            anchors: anchors(&sections),
        };
        writeln!(f, "# Lane matrix: {}\n", Prose(snapshot.name()))?;
        writeln!(f, "{}.", snapshot.summary())?;
        writeln!(f, "Generated from the declaration: make changes there.")?;
        if let Some(opening) = snapshot.opening() {
            writer.paragraph(f, &opening)?;
        }
        writer.grid(f, snapshot)?;
        legend(f, snapshot)?;
        for (title, items) in overview(snapshot) {
            writeln!(f, "\n## {title}\n")?;
            items.iter().try_for_each(|item| writer.item(f, item))?;
        }
        for section in &sections {
            writeln!(f, "\n## {}", section.title)?;
            if let Some(note) = &section.note {
                writer.paragraph(f, note)?;
            }
            for entry in &section.entries {
                writer.entry(f, entry)?;
            }
        }
        Ok(())
    }
}

/// Writes Markdown, with links to the issues and headings that it knows.
pub(super) struct Writer<'a> {
    links: &'a IssueLinks,
    anchors: HashMap<Subject<'a>, String>,
}

impl<'a> Writer<'a> {
    /// A writer for a document in which lanes and capabilities have no headings.
    pub(super) fn without_anchors(links: &'a IssueLinks) -> Self {
        let anchors = HashMap::new();
        Self { links, anchors }
    }

    fn grid(&self, f: &mut Formatter<'_>, snapshot: &Snapshot) -> fmt::Result {
        let columns = snapshot.capabilities();
        let tables = columns.len().div_ceil(MAX_COLUMNS).max(1);
        for table in 0..tables {
            let [start, end] = [table, table + 1].map(|it| (it * columns.len()).div_ceil(tables));
            f.write_str("\n| Lane | Resume |")?;
            for column in &columns[start..end] {
                f.write_char(' ')?;
                self.name(f, Subject::Capability(&column.name))?;
                f.write_str(" |")?;
            }
            writeln!(f, "\n|---|---|{}", ":-:|".repeat(end - start))?;
            for row in snapshot.live_lanes() {
                f.write_str("| ")?;
                self.name(f, Subject::Lane(&row.name))?;
                write!(f, "{} | {} |", row.tag(), row.resume_label())?;
                for cell in row.cells().take(end).skip(start) {
                    write!(f, " {}{} |", cell.label().mark, cell.escape_mark())?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }

    fn entry(&self, f: &mut Formatter<'_>, entry: &Entry) -> fmt::Result {
        f.write_str("\n### ")?;
        match entry.topic {
            Topic::Subject(subject) => write!(f, "{} {}", noun(subject), Prose(subject.name())),
            Topic::Issue(issue) => f.write_str("Issue ").and_then(|()| self.issue(f, issue)),
        }?;
        writeln!(f)?;
        for paragraph in &entry.paragraphs {
            self.paragraph(f, paragraph)?;
        }
        if !entry.facts.is_empty() {
            writeln!(f)?;
        }
        for fact in &entry.facts {
            write!(f, "- **{}** ", fact.label.word)?;
            self.text(f, &fact.cells)?;
            if let Some(why) = &fact.why {
                f.write_str(": ")?;
                self.text(f, why)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn paragraph(&self, f: &mut Formatter<'_>, text: &RichText) -> fmt::Result {
        writeln!(f)?;
        self.text(f, text)?;
        writeln!(f)
    }

    pub(super) fn item(&self, f: &mut Formatter<'_>, text: &RichText) -> fmt::Result {
        f.write_str("- ")?;
        self.text(f, text)?;
        writeln!(f)
    }

    fn text(&self, f: &mut Formatter<'_>, text: &RichText) -> fmt::Result {
        text.0.iter().try_for_each(|span| match span {
            Span::Words(words) => f.write_str(words),
            Span::Quote(text) => Prose(text).fmt(f),
            Span::Code(text) => Code(text).fmt(f),
            Span::Name(subject) => self.name(f, *subject),
            Span::Issue(issue) => self.issue(f, issue),
        })
    }

    fn name(&self, f: &mut Formatter<'_>, subject: Subject) -> fmt::Result {
        let name = Escaped(subject.name());
        match self.anchors.get(&subject) {
            Some(anchor) => write!(f, "[{name}](#{anchor})"),
            None => Prose(subject.name()).fmt(f),
        }
    }

    fn issue(&self, f: &mut Formatter<'_>, issue: &str) -> fmt::Result {
        match self.links.url(issue) {
            Some(url) => Link(issue, &url).fmt(f),
            None => Prose(issue).fmt(f),
        }
    }
}

fn legend(f: &mut Formatter<'_>, snapshot: &Snapshot) -> fmt::Result {
    writeln!(f)?;
    for label in Label::legend(snapshot) {
        writeln!(
            f,
            "- `{}` **{}**: {}",
            label.mark, label.word, label.meaning
        )?;
    }
    writeln!(f, "\n{}", snapshot.legend_notes().join("\n"))
}

/// Starts a heading, so that a lane and a capability of one name get different anchors.
fn noun(subject: Subject) -> &'static str {
    match subject {
        Subject::Lane(_) => "Lane",
        Subject::Capability(_) => "Capability",
    }
}

/// The anchors that code hosts derive from the headings: lower case, without punctuation, and
/// numbered where two would be the same.
fn anchors<'a>(sections: &[Section<'a>]) -> HashMap<Subject<'a>, String> {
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
