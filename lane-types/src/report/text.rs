//! The grid for a terminal.

use std::fmt::{self, Display, Formatter, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::Snapshot;
use super::grid::Grid;
use super::outline::unheld;
use super::overview::{List, overview};
use super::posture::debt;
use super::rich_text::OneLine;
use super::wording::{SHARING, place};
use crate::Origin;

const WIDTH: usize = 80;
/// From one column of marks to the next: a mark, its suffix and a space.
const PITCH: usize = 3;
/// The room that marks get even where lane names leave less.
const MIN_GRID_WIDTH: usize = 36;

pub(super) struct Text<'a>(pub(super) &'a Snapshot);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let snapshot = self.0;
        let title = format!("{}: {}", OneLine(snapshot.name()), snapshot.summary());
        f.write_str(&wrap("", &title))?;
        for opening in snapshot.opening() {
            f.write_str(&wrap("", &opening.to_string()))?;
        }
        grid(f, &snapshot.grid())?;
        f.write_str(&notes(snapshot))
    }
}

/// Writes the grid under a staircase of names, in as many blocks of columns as it takes to fit,
/// and then its legend.
pub(super) fn grid(f: &mut Formatter<'_>, grid: &Grid<'_>) -> fmt::Result {
    let columns = grid.columns.iter();
    let names: Vec<_> = columns
        .map(|column| OneLine(column.name()).to_string())
        .collect();
    let (heading, labels) = row_labels(grid);
    let margin = heading.width();

    for block in blocks(&names, WIDTH.saturating_sub(margin).max(MIN_GRID_WIDTH)) {
        writeln!(f)?;
        let guides = |count| format!("{:PITCH$}", "|").repeat(count);
        for (step, name) in names[block.clone()].iter().enumerate() {
            writeln!(f, "{}{}{name}", " ".repeat(margin), guides(step))?;
        }
        writeln!(f, "{}", (heading.clone() + &guides(block.len())).trim_end())?;
        for (row, label) in grid.rows.iter().zip(&labels) {
            let mut line = label.clone();
            for (mark, suffix) in row.marks.iter().take(block.end).skip(block.start) {
                write!(line, "{mark}{suffix:2}")?;
            }
            writeln!(f, "{}", line.trim_end())?;
        }
    }
    legend(f, grid)
}

/// The columns before the marks, padded to one width: their heading, and a label for each row.
fn row_labels(grid: &Grid<'_>) -> (String, Vec<String>) {
    let mut heading = String::new();
    let mut labels = vec![String::new(); grid.rows.len()];
    for (column, title) in grid.headings.iter().enumerate() {
        let rows = grid.rows.iter();
        let texts: Vec<_> = rows.map(|row| row.labels[column].to_string()).collect();
        let widths = texts.iter().map(|text| text.width());
        let width = widths.fold(title.width(), usize::max) + 2;
        heading += &pad(&title.to_lowercase(), width);
        for (label, text) in labels.iter_mut().zip(&texts) {
            *label += &pad(text, width);
        }
    }
    (heading, labels)
}

/// Splits the columns wherever a name would end past `room`.
fn blocks(names: &[String], room: usize) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    let mut start = 0;
    for (index, name) in names.iter().enumerate() {
        if index > start && (index - start) * PITCH + name.width() > room {
            blocks.push(start..index);
            start = index;
        }
    }
    blocks.push(start..names.len());
    blocks
}

fn legend(f: &mut Formatter<'_>, grid: &Grid<'_>) -> fmt::Result {
    writeln!(f)?;
    for label in &grid.legend {
        writeln!(f, "{}  {}: {}", label.mark, label.word, label.meaning)?;
    }
    for note in &grid.notes {
        f.write_str(&wrap("", note))?;
    }
    Ok(())
}

/// What the grid cannot show.
fn notes(snapshot: &Snapshot) -> String {
    let mut plugins = Vec::new();
    let mut retired = Vec::new();
    for row in snapshot.lanes() {
        let name = OneLine(&row.name);
        match &row.origin {
            Origin::Builtin => {}
            Origin::Retired(reason) => retired.push(format!("{name}: {}", OneLine(reason))),
            Origin::Plugin(plugin) => {
                let plugin = OneLine(plugin);
                let grant = snapshot.grant(row);
                plugins.push(format!("{name}, from {plugin}. {grant}"));
            }
        }
    }
    let overview = overview(snapshot);
    let lists = overview.iter().map(nested_list);
    let rest = [
        shared_fields(snapshot),
        titled_list("Deferred", deferrals(snapshot)),
        titled_list("Held by no lane", unheld(snapshot)),
        titled_list("Plugin lanes", plugins),
        titled_list("Retired", retired),
    ];
    lists.chain(rest).collect()
}

/// A line for each deferred cell and resume handle.
pub(super) fn deferrals(snapshot: &Snapshot) -> impl Iterator<Item = String> {
    snapshot.deferrals().map(|deferral| {
        let place = place(deferral.lane, deferral.slot);
        format!("{place}: {}", debt(deferral.issue, deferral.waiting_on))
    })
}

fn shared_fields(snapshot: &Snapshot) -> String {
    let fields = snapshot.shared_fields();
    let mut lines: Vec<_> = fields
        .map(|field| format!("{}: {}", OneLine(&field.name), field.options()))
        .collect();
    if !lines.is_empty() {
        lines.push(SHARING.to_owned());
    }
    titled_list("Shared fields", lines)
}

/// A blank line, a title and indented items, each with its details indented further.
pub(super) fn nested_list((title, items): &List<'_>) -> String {
    let mut written = format!("\n{title}:\n");
    for item in items {
        written += &wrap("  ", &item.text.to_string());
        for detail in &item.details {
            written += &wrap("    ", &format!("- {detail}"));
        }
    }
    written
}

/// A blank line, a title and indented items, or nothing if there are no items.
pub(super) fn titled_list(title: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    let mut written = String::new();
    for item in items {
        written += &wrap("  ", &item.to_string());
    }
    if written.is_empty() {
        return written;
    }
    format!("\n{title}:\n{written}")
}

/// Breaks a text between words to fit the terminal, and indents the later lines further.
pub(super) fn wrap(indent: &str, text: &str) -> String {
    let mut words = text.split(' ');
    let mut wrapped = format!("{indent}{}", words.next().unwrap_or_default());
    let mut line_start = 0;
    for word in words {
        if wrapped[line_start..].width() + 1 + word.width() > WIDTH {
            line_start = wrapped.len() + 1;
            wrapped.extend(["\n", indent, " "]);
        }
        wrapped.extend([" ", word]);
    }
    wrapped + "\n"
}

/// Pads by the columns that a text takes, where `format!` would count its characters.
fn pad(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width - text.width())
}
