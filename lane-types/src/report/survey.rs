//! What `cargo lanes survey` saw in an engine's source, laid out as a matrix's report is.
//!
//! This is for `cargo-lanes`, which pins this crate's version. It may change in any release.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::grid::{Grid, Row};
use super::issue_url::IssueLinks;
use super::markdown::{Links, Markdown};
use super::outline::{Entry, Fact, Section, Topic};
use super::overview::{List, flat};
use super::posture::Label;
use super::rich_text::{RichText, Subject, list, name, quote};
use super::wording::count;
use super::{html, markdown, text};
use crate::printable::{Printable, PrintableJson};

pub(super) const NOTE: &str = "This is read from the source alone, without types.";

/// The sites that make one type or call one function, and what each does with each field.
#[derive(Debug)]
pub struct Survey {
    /// The type or the function.
    pub name: String,
    /// The columns, no two alike.
    pub fields: Vec<String>,
    /// The rows.
    pub sites: Vec<Site>,
    /// Titled lists to go under the table. In an item, code stands between backticks.
    pub lists: Vec<(&'static str, Vec<String>)>,
}

/// One row.
#[derive(Debug)]
pub struct Site {
    /// No other site has it.
    pub name: String,
    /// Its file and line.
    pub place: String,
    /// One for each field.
    pub cells: Vec<Cell>,
}

/// What one site does with one field.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Cell {
    /// What that comes to.
    pub is: Is,
    /// The source that shows it, which is blank if the site says nothing of the field.
    pub expression: String,
    /// What the expression does not show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// What the source shows of a cell. Unlike a posture, it is nobody's decision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Is {
    /// It has a value.
    Set,
    /// It has a value on some paths.
    Sometimes,
    /// It is as in a base, or in what was cloned.
    Copied,
    /// It has no value on any path.
    Empty,
    /// It could not be followed.
    Unknown,
}

/// A user's text for one line of a terminal.
pub fn printable(text: &str) -> String {
    Printable(text).to_string()
}

/// JSON that cannot steer a terminal.
pub fn printable_json(json: &str) -> String {
    PrintableJson(json).to_string()
}

impl Survey {
    /// For a terminal.
    pub fn text(&self) -> String {
        Written(self, Self::write_text).to_string()
    }

    /// For a code host, with every expression.
    pub fn markdown(&self) -> String {
        Written(self, Self::write_markdown).to_string()
    }

    /// One self-contained page.
    pub fn html(&self) -> String {
        Written(self, Self::write_html).to_string()
    }

    fn write_text(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let title = quote(&self.name).words(": ").words(self.summary());
        f.write_str(&text::wrap("", &title.to_string()))?;
        text::grid(f, &self.grid())?;
        let sites = self.sites.iter();
        let places = sites.map(|site| quote(&site.name).words(": ").quote(&site.place));
        f.write_str(&text::titled_list("Sites", places))?;
        for list in self.lists() {
            f.write_str(&text::nested_list(&list))?;
        }
        Ok(())
    }

    fn write_markdown(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sections = self.sections();
        let links = Links {
            issues: &IssueLinks::default(),
            anchors: markdown::anchors(&sections),
        };
        writeln!(f, "# Survey: {}\n", Markdown(&quote(&self.name), &links))?;
        writeln!(f, "{}.", self.summary())?;
        markdown::body(f, &self.grid(), &self.lists(), &sections, &links)
    }

    fn write_html(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let frame = html::Frame {
            kind: "Survey",
            name: &self.name,
            summary: self.summary(),
            opening: Vec::new(),
            columns: self.fields.len(),
            lists: self.lists(),
            sections: &self.sections(),
            links: &IssueLinks::default(),
        };
        frame.around(f, |f| html::survey::table(f, self))
    }

    fn summary(&self) -> String {
        let sites = count(self.sites.len(), "site", "sites");
        format!("{sites} × {}", count(self.fields.len(), "field", "fields"))
    }

    fn grid(&self) -> Grid<'_> {
        let mut rows = Vec::new();
        for site in &self.sites {
            let marks = site.cells.iter().map(|cell| (cell.is.label().mark, ""));
            rows.push(Row {
                labels: vec![name(Subject::Site(&site.name))],
                marks: marks.collect(),
            });
        }
        let columns = self.fields.iter().map(|field| Subject::Field(field));
        Grid {
            headings: &["Site"],
            columns: columns.collect(),
            rows,
            legend: Is::legend(),
            notes: vec![NOTE.to_owned()],
        }
    }

    fn lists(&self) -> Vec<List<'_>> {
        let mut lists = Vec::new();
        for (title, items) in &self.lists {
            if !items.is_empty() {
                lists.push(flat(
                    title,
                    items.iter().map(|item| with_code(item)).collect(),
                ));
            }
        }
        lists
    }

    fn sections(&self) -> [Section<'_>; 2] {
        let sites = self.sites.iter().map(|site| self.site_entry(site));
        let fields = (0..self.fields.len()).map(|column| self.field_entry(column));
        let section = |title, entries| Section {
            title,
            note: None,
            entries,
        };
        [
            section("Sites", sites.collect()),
            section("Fields", fields.collect()),
        ]
    }

    fn site_entry<'a>(&'a self, site: &'a Site) -> Entry<'a> {
        let cells = self.fields.iter().zip(&site.cells);
        let facts = cells.map(|(field, cell)| Fact {
            label: cell.is.label(),
            cells: name(Subject::Field(field)),
            why: cell.explain(),
        });
        Entry {
            topic: Topic::Subject(Subject::Site(&site.name)),
            paragraphs: vec![RichText::default().code(&site.place)],
            facts: facts.collect(),
        }
    }

    fn field_entry(&self, column: usize) -> Entry<'_> {
        let mut sites_by_label = BTreeMap::<_, Vec<_>>::new();
        for site in &self.sites {
            if let Some(cell) = site.cells.get(column) {
                let sites = sites_by_label.entry(cell.is.label()).or_default();
                sites.push(Subject::Site(&site.name));
            }
        }
        let facts = sites_by_label.into_iter().map(|(label, sites)| Fact {
            label,
            cells: list(sites),
            why: None,
        });
        Entry {
            topic: Topic::Subject(Subject::Field(&self.fields[column])),
            paragraphs: vec![],
            facts: facts.collect(),
        }
    }
}

impl Cell {
    pub(super) fn explain(&self) -> Option<RichText<'_>> {
        let has_expression = !self.expression.is_empty();
        let expression = has_expression.then(|| RichText::default().code(&self.expression));
        let note = self.note.as_deref().map(with_code);
        RichText::join("; ", [expression, note].into_iter().flatten())
    }
}

impl Is {
    pub(super) fn label(self) -> Label {
        match self {
            Self::Set => Label::new(0, "S", "set", "given a value"),
            Self::Sometimes => Label::new(1, "s", "sometimes", "given a value on some paths"),
            Self::Copied => Label::new(2, "c", "copied", "as in a base, or in what was cloned"),
            Self::Empty => Label::new(3, "-", "empty", "left without a value"),
            Self::Unknown => Label::new(4, "?", "unknown", "could not be followed"),
        }
    }

    pub(super) fn legend() -> BTreeSet<Label> {
        let all = [
            Self::Set,
            Self::Sometimes,
            Self::Copied,
            Self::Empty,
            Self::Unknown,
        ];
        all.into_iter().map(Self::label).collect()
    }
}

/// Reads what stands between backticks as code. All of it is escaped, as a user's text is.
fn with_code(sentence: &str) -> RichText<'_> {
    let mut text = RichText::default();
    for (index, part) in sentence.split('`').enumerate() {
        if index % 2 == 1 {
            text = text.code(part);
            continue;
        }
        // A quotation loses the spaces at its ends.
        if part.starts_with(' ') {
            text = text.words(" ");
        }
        text = text.quote(part);
        if part.ends_with(' ') && part != " " {
            text = text.words(" ");
        }
    }
    text
}

/// Displays a survey through one of its writers.
struct Written<'a>(&'a Survey, fn(&Survey, &mut Formatter<'_>) -> fmt::Result);

impl Display for Written<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        (self.1)(self.0, f)
    }
}
