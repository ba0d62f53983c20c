//! The grid for a terminal.

use std::fmt::{self, Display, Formatter, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::Snapshot;
use super::outline::unheld;
use super::overview::overview;
use super::posture::{Label, waiting};
use super::rich_text::OneLine;
use super::wording::place;
use crate::Origin;

const WIDTH: usize = 80;
/// From one column of marks to the next: a mark, its `!` and a space.
const PITCH: usize = 3;
/// The room that marks get even where lane names leave less.
const MIN_GRID_WIDTH: usize = 36;

pub(super) struct Text<'a>(pub(super) &'a Snapshot);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let snapshot = self.0;
        let title = format!("{}: {}", OneLine(snapshot.name()), snapshot.summary());
        f.write_str(&wrap("", &title))?;
        if let Some(opening) = snapshot.opening() {
            f.write_str(&wrap("", &opening.to_string()))?;
        }
        grid(f, snapshot)?;
        legend(f, snapshot)?;
        f.write_str(&notes(snapshot))
    }
}

/// Writes the grid under a staircase of names, in as many blocks of columns as it takes to fit.
fn grid(f: &mut Formatter<'_>, snapshot: &Snapshot) -> fmt::Result {
    let columns = snapshot.capabilities().iter();
    let names: Vec<_> = columns.map(|it| OneLine(&it.name).to_string()).collect();
    let (heading, labels) = row_labels(snapshot);
    let margin = heading.width();

    for block in blocks(&names, WIDTH.saturating_sub(margin).max(MIN_GRID_WIDTH)) {
        writeln!(f)?;
        let guides = |count| format!("{:PITCH$}", "|").repeat(count);
        for (step, name) in names[block.clone()].iter().enumerate() {
            writeln!(f, "{}{}{name}", " ".repeat(margin), guides(step))?;
        }
        writeln!(f, "{}", (heading.clone() + &guides(block.len())).trim_end())?;
        for (row, label) in snapshot.live_lanes().zip(&labels) {
            let cells = row.cells.iter().take(block.end).skip(block.start);
            let mut line = label.clone();
            for cell in cells {
                write!(line, "{}{:2}", cell.label().mark, cell.escape_mark())?;
            }
            writeln!(f, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

/// The lane and resume columns, padded to one width: their heading, and a label for each lane.
fn row_labels(snapshot: &Snapshot) -> (String, Vec<String>) {
    let heading = ["lane".to_owned(), "resume".to_owned()];
    let rows: Vec<_> = snapshot
        .live_lanes()
        .map(|row| {
            [
                format!("{}{}", OneLine(&row.name), row.tag()),
                row.resume_label(),
            ]
        })
        .collect();
    let widths = [0, 1].map(|column| {
        let widths = rows.iter().map(|row| row[column].width());
        widths.fold(heading[column].width(), usize::max) + 2
    });
    let label = |[lane, resume]: &[String; 2]| pad(lane, widths[0]) + &pad(resume, widths[1]);
    (label(&heading), rows.iter().map(label).collect())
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

fn legend(f: &mut Formatter<'_>, snapshot: &Snapshot) -> fmt::Result {
    writeln!(f)?;
    for label in Label::legend(snapshot) {
        writeln!(f, "{}  {}: {}", label.mark, label.word, label.meaning)?;
    }
    let notes = snapshot.legend_notes();
    notes.iter().try_for_each(|it| f.write_str(&wrap("", it)))
}

/// What the grid cannot show.
fn notes(snapshot: &Snapshot) -> String {
    let (mut plugins, mut retired) = (Vec::new(), Vec::new());
    for row in snapshot.lanes() {
        let name = OneLine(&row.name);
        match &row.origin {
            Origin::Builtin => {}
            Origin::Retired(reason) => retired.push(format!("{name}: {}", OneLine(reason))),
            Origin::Plugin(plugin) => {
                let (plugin, grant) = (OneLine(plugin), snapshot.grant(row));
                plugins.push(format!("{name}, from {plugin}. {grant}"));
            }
        }
    }
    let overview = overview(snapshot).into_iter();
    let lists = overview.map(|(title, items)| titled_list(title, items));
    let rest = [
        titled_list("Deferred", deferrals(snapshot)),
        titled_list("Held by no lane", unheld(snapshot)),
        titled_list("Plugin lanes", plugins),
        titled_list("Retired", retired),
    ];
    lists.chain(rest).collect()
}

/// A line for each deferred cell and resume handle.
pub(super) fn deferrals(snapshot: &Snapshot) -> impl Iterator<Item = String> {
    snapshot.deferrals().map(|it| {
        let (place, issue) = (place(it.lane, it.slot), OneLine(it.issue));
        format!("{place}: {issue}, {}", waiting(it.waiting_on))
    })
}

/// A blank line, a title and indented items, or nothing if there are no items.
pub(super) fn titled_list(title: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    let items = items.into_iter().map(|item| wrap("  ", &item.to_string()));
    match items.collect::<String>() {
        none if none.is_empty() => none,
        items => format!("\n{title}:\n{items}"),
    }
}

/// Breaks a text between words to fit the terminal, and indents the later lines further.
fn wrap(indent: &str, text: &str) -> String {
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
