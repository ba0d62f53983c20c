//! The document for a code host.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter, Write};
use std::{format, prelude::rust_2024::*};

use super::issue_url::IssueLinks;
use super::outline::{Entry, Heading, Section, sections};
use super::phrase::{OneLine, Phrase, Span, Subject};
use super::wording::Label;
use super::{Report, Snapshot};

/// A wider grid is split, because a code host scrolls the lane names out of sight.
const COLUMNS_PER_TABLE: usize = 12;

pub(super) struct Markdown<'a>(pub(super) &'a Report);

impl Display for Markdown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Report { snapshot, links } = self.0;
        let sections = sections(snapshot);
        let writer = Writer {
            links,
            anchors: anchors(&sections),
        };
        writeln!(f, "# Lane matrix: {}\n", Escaped(snapshot.name()))?;
        writeln!(f, "{}.", snapshot.summary())?;
        writeln!(f, "Generated from the declaration: make changes there.")?;
        writer.grid(f, snapshot)?;
        legend(f, snapshot)?;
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
        for start in (0..columns.len().max(1)).step_by(COLUMNS_PER_TABLE) {
            let block = &columns[start..columns.len().min(start + COLUMNS_PER_TABLE)];
            f.write_str("\n| Lane | Resume |")?;
            for column in block {
                f.write_char(' ')?;
                self.name(f, Subject::Capability(&column.name))?;
                f.write_str(" |")?;
            }
            writeln!(f, "\n|---|---|{}", ":-:|".repeat(block.len()))?;
            for row in snapshot.live_lanes() {
                f.write_str("| ")?;
                self.name(f, Subject::Lane(&row.name))?;
                write!(f, "{} | {} |", row.tag(), row.resume_label())?;
                for cell in row.cells.iter().skip(start).take(block.len()) {
                    write!(f, " {} |", cell.label().mark)?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }

    fn entry(&self, f: &mut Formatter<'_>, entry: &Entry) -> fmt::Result {
        f.write_str("\n### ")?;
        match entry.heading {
            Heading::Subject(subject) => write!(f, "{} {}", noun(subject), Escaped(subject.name())),
            Heading::Issue(issue) => f.write_str("Issue ").and_then(|()| self.issue(f, issue)),
        }?;
        writeln!(f)?;
        for paragraph in &entry.paragraphs {
            self.paragraph(f, paragraph)?;
        }
        if !entry.facts.is_empty() {
            writeln!(f)?;
        }
        for fact in &entry.facts {
            write!(f, "- **{}** ", fact.kind.word)?;
            self.phrase(f, &fact.cells)?;
            if let Some(why) = &fact.why {
                f.write_str(": ")?;
                self.phrase(f, why)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn paragraph(&self, f: &mut Formatter<'_>, phrase: &Phrase) -> fmt::Result {
        writeln!(f)?;
        self.phrase(f, phrase)?;
        writeln!(f)
    }

    pub(super) fn phrase(&self, f: &mut Formatter<'_>, phrase: &Phrase) -> fmt::Result {
        phrase.0.iter().try_for_each(|span| match span {
            Span::Words(words) => f.write_str(words),
            Span::Quote(text) => Escaped(text).fmt(f),
            Span::Name(subject) => self.name(f, *subject),
            Span::Issue(issue) => self.issue(f, issue),
        })
    }

    fn name(&self, f: &mut Formatter<'_>, subject: Subject) -> fmt::Result {
        let name = Escaped(subject.name());
        match self.anchors.get(&subject) {
            Some(anchor) => write!(f, "[{name}](#{anchor})"),
            None => name.fmt(f),
        }
    }

    fn issue(&self, f: &mut Formatter<'_>, issue: &str) -> fmt::Result {
        match self.links.url(issue) {
            Some(url) => write!(f, "[{}]({})", Escaped(issue), url.replace('&', "&amp;")),
            None => Escaped(issue).fmt(f),
        }
    }
}

fn legend(f: &mut Formatter<'_>, snapshot: &Snapshot) -> fmt::Result {
    writeln!(f)?;
    for kind in Label::legend(snapshot) {
        writeln!(f, "- `{}` **{}**: {}", kind.mark, kind.word, kind.meaning)?;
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
        let Heading::Subject(subject) = entry.heading else {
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

/// Displays a user's text so that it is only text, wherever on a line it stands.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = OneLine(self.0).to_string();
        let leading_digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let mut written = 0;
        for (at, c) in text.char_indices() {
            let is_markup = match c {
                '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '#' | '$' => true,
                // Inside a word it starts no emphasis, and most names have one there.
                '_' => {
                    !(text[..at].ends_with(char::is_alphanumeric)
                        && text[at + 1..].starts_with(char::is_alphanumeric))
                }
                // These would start a list, a rule or a definition.
                '-' | '+' | '=' | ':' => at == 0,
                '.' | ')' => at > 0 && at == leading_digits,
                _ => false,
            };
            if is_markup {
                write!(f, "{}\\", &text[written..at])?;
                written = at;
            } else if c == '{' {
                // Parsers of heading attributes do not honour a backslash.
                write!(f, "{}&#123;", &text[written..at])?;
                written = at + 1;
            }
        }
        f.write_str(&text[written..])
    }
}
