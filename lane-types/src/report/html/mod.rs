//! The self-contained page.
//!
//! CSS alone shows a cell's reason. The script adds the filters, the keys and the address. Line
//! breaks between elements are there to keep the diff of a checked-in page readable.
//!
//! Whatever a user wrote goes through `escape`.

mod escape;
mod grid;
pub(super) mod survey;

use std::fmt::{self, Display, Formatter};

use super::Report;
use super::issue_url::IssueLinks;
use super::outline::{Entry, Section, Topic, sections};
use super::overview::{Item, List, overview};
use super::rich_text::RichText;
use escape::{Escaped, Html, Id};

/// Lets the browser load nothing at all.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

const STYLE: &str = include_str!("page.css");
/// For a window with room for words in place of marks.
const ROOMY_STYLE: &str = include_str!("roomy.css");
const SCRIPT: &str = concat!(include_str!("filters.js"), include_str!("selection.js"));

pub(super) struct Page<'a>(pub(super) &'a Report);

/// All of a page but its table.
pub(super) struct Frame<'a> {
    /// What kind of page it is, which comes before its name.
    pub(super) kind: &'static str,
    pub(super) name: &'a str,
    pub(super) summary: String,
    pub(super) opening: Vec<RichText<'a>>,
    pub(super) columns: usize,
    pub(super) lists: Vec<List<'a>>,
    pub(super) sections: &'a [Section<'a>],
    pub(super) links: &'a IssueLinks,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Report { snapshot, links } = self.0;
        let frame = Frame {
            kind: "Lane matrix",
            name: snapshot.name(),
            summary: snapshot.summary(),
            opening: snapshot.opening(),
            columns: snapshot.columns().count(),
            lists: overview(snapshot),
            sections: &sections(snapshot),
            links,
        };
        frame.around(f, |f| grid::matrix(f, self.0))
    }
}

impl Frame<'_> {
    /// Writes the page, with `table` for its filters, its table and its legend.
    pub(super) fn around(
        &self,
        f: &mut Formatter<'_>,
        table: impl FnOnce(&mut Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        let Self {
            kind,
            summary,
            sections,
            links,
            ..
        } = self;
        let name = Escaped(self.name);
        // The width from which the lanes' names and a word in each column fit side by side.
        let roomy_pixels = 320 + 70 * self.columns;
        write!(
            f,
            r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,"><title>{kind}: {name}</title><style>
{STYLE}@media (min-width: {roomy_pixels}px) {{
{ROOMY_STYLE}}}
</style></head><body>
<header><h1><span>{kind} </span>{name}</h1><p>{summary}</p><nav aria-label="Sections">
"#
        )?;
        for section in *sections {
            writeln!(
                f,
                r##"<a href="#{}">{}</a>"##,
                section_id(section),
                section.title
            )?;
        }
        writeln!(f, "</nav></header><main>")?;
        for opening in &self.opening {
            writeln!(f, r#"<p class="opening">{}</p>"#, Html(opening, links))?;
        }
        table(f)?;
        writeln!(f, r#"<div class="overview">"#)?;
        for (title, items) in &self.lists {
            writeln!(f, "<article><h2>{title}</h2><ul>")?;
            for item in items {
                list_item(f, item, links)?;
            }
            writeln!(f, "</ul></article>")?;
        }
        writeln!(f, "</div>")?;
        for section in *sections {
            write_section(f, section, links)?;
        }
        writeln!(
            f,
            "</main><script type=\"module\">\n{SCRIPT}</script></body></html>"
        )
    }
}

fn list_item(f: &mut Formatter<'_>, item: &Item<'_>, links: &IssueLinks) -> fmt::Result {
    write!(f, "<li>{}", Html(&item.text, links))?;
    if !item.details.is_empty() {
        writeln!(f, "<ul>")?;
        for detail in &item.details {
            writeln!(f, "<li>{}</li>", Html(detail, links))?;
        }
        write!(f, "</ul>")?;
    }
    writeln!(f, "</li>")
}

fn write_section(f: &mut Formatter<'_>, section: &Section<'_>, links: &IssueLinks) -> fmt::Result {
    writeln!(
        f,
        r#"<section id="{}"><h2>{}</h2>"#,
        section_id(section),
        section.title
    )?;
    paragraphs(f, section.note.as_slice(), links)?;
    write!(f, r#"<div class="cards">"#)?;
    for entry in &section.entries {
        write_entry(f, entry, links)?;
    }
    writeln!(f, "</div></section>")
}

fn write_entry(f: &mut Formatter<'_>, entry: &Entry<'_>, links: &IssueLinks) -> fmt::Result {
    match entry.topic {
        Topic::Subject(subject) => {
            let id = Id(subject);
            let name = Escaped(subject.name());
            writeln!(f, r#"<article id="{id}"><h3>{name}</h3>"#)?;
        }
        Topic::Issue(issue) => {
            let title = RichText::default().issue(issue);
            writeln!(f, "<article><h3>{}</h3>", Html(&title, links))?;
        }
        Topic::NoTicket => writeln!(f, "<article><h3>No ticket</h3>")?,
    }
    paragraphs(f, &entry.paragraphs, links)?;
    write!(f, "<dl>")?;
    for fact in &entry.facts {
        let word = fact.label.word;
        let cells = Html(&fact.cells, links);
        write!(
            f,
            r#"<dt class="{word}"><span class="badge">{word}</span></dt><dd>{cells}"#
        )?;
        paragraphs(f, fact.why.as_slice(), links)?;
        writeln!(f, "</dd>")?;
    }
    write!(f, "</dl></article>")
}

fn paragraphs(f: &mut Formatter<'_>, texts: &[RichText<'_>], links: &IssueLinks) -> fmt::Result {
    for text in texts {
        writeln!(f, "<p>{}</p>", Html(text, links))?;
    }
    Ok(())
}

fn section_id(section: &Section<'_>) -> String {
    section.title.to_lowercase().replace(' ', "-")
}
