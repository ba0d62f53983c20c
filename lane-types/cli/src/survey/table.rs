//! Lays the rows that were found side by side, under one list of columns.

use std::collections::{BTreeMap, HashMap, HashSet};

use lane_types::report::survey::{Cell, Is};

use super::follow::{Extent, Followed, Row, Seen, follow, raw};
use super::target::Target;
use crate::source::types::Holds;
use crate::source::{FunctionId, Place, Source, Unread};

pub(super) struct Table {
    pub(super) target: Target,
    /// A nested field has a dotted name, and follows the field that it is in.
    pub(super) columns: Vec<String>,
    pub(super) sites: Vec<Site>,
    pub(super) unread: Vec<Unread>,
}

pub(super) struct Site {
    pub(super) function: FunctionId,
    pub(super) place: Place,
    /// One for each column.
    pub(super) cells: Vec<Seen>,
}

impl Table {
    pub(super) fn new(source: &Source, target: Target, extent: Extent) -> Self {
        let Followed {
            rows,
            unread,
            filled_later,
            written_untyped,
        } = follow(source, &target, extent);
        let columns = columns(&rows);
        let mut sites = Vec::new();
        for row in rows {
            let known: HashMap<&str, &Seen> = row
                .cells
                .iter()
                .map(|(name, seen)| (name.as_str(), seen))
                .collect();
            let mut cells: Vec<Seen> = columns.iter().map(|column| cell(&known, column)).collect();
            for (column, seen) in columns.iter().zip(&mut cells) {
                if row.is_kept
                    && seen.cell.is == Is::Empty
                    && let Some(doubt) = later_write(column, &filled_later, &written_untyped)
                {
                    seen.cell.is = Is::Unknown;
                    seen.cell.note = Some(format!("it is empty here, but {doubt}"));
                }
            }
            sites.push(Site {
                function: row.function,
                place: row.place,
                cells,
            });
        }
        let mut unread = Vec::from_iter(unread);
        unread.extend(source.unread.iter().cloned());
        unread.sort();
        Self {
            target,
            columns,
            sites,
            unread,
        }
    }

    /// Each site with its cell in one column.
    pub(super) fn down(&self, column: usize) -> impl Iterator<Item = (&Site, &Cell)> + Clone {
        self.sites
            .iter()
            .map(move |site| (site, &site.cells[column].cell))
    }

    pub(super) fn count(&self, column: usize, is: Is) -> usize {
        self.down(column).filter(|(_, cell)| cell.is == is).count()
    }

    /// Whether the sites that could be followed do not all do the same with a field.
    pub(super) fn differs(&self, column: usize) -> bool {
        let marks = [Is::Set, Is::Sometimes, Is::Copied, Is::Empty];
        marks
            .into_iter()
            .filter(|is| self.count(column, *is) > 0)
            .count()
            > 1
    }

    /// Whether two or more sites all give a field the same expression.
    pub(super) fn is_shared(&self, column: usize) -> bool {
        let [first, _, ..] = &*self.sites else {
            return false;
        };
        let first = &first.cells[column].cell;
        let is_given = matches!(first.is, Is::Set | Is::Sometimes) && !first.expression.is_empty();
        is_given
            && self
                .down(column)
                .all(|(_, cell)| (cell.is, &cell.expression) == (first.is, &first.expression))
    }
}

/// Says where other code may write a column, or a field that it is in.
fn later_write(
    column: &str,
    filled_later: &BTreeMap<String, Place>,
    written_untyped: &BTreeMap<String, Place>,
) -> Option<String> {
    let outer_fields = column.match_indices('.').map(|(end, _)| &column[..end]);
    let mut wholes = outer_fields.chain([column]);
    if let Some(place) = wholes.find_map(|name| filled_later.get(name)) {
        return Some(format!("may be filled later at {place}"));
    }
    let (field, place) = column
        .split('.')
        .find_map(|field| written_untyped.get_key_value(field))?;
    Some(format!(
        "`{field}` may be written at {place}, in a value whose type cannot be seen"
    ))
}

/// Every field of the target's own, and a nested one if a site spells it out or sites differ in it.
fn columns(rows: &[Row]) -> Vec<String> {
    let mut names = Vec::new();
    let mut known = HashSet::new();
    let mut spelled_out = HashSet::new();
    let mut held = HashSet::new();
    let mut empty = HashSet::new();
    for (name, seen) in rows.iter().flat_map(|row| &row.cells) {
        if known.insert(name) {
            names.push(name);
        }
        if seen.is_spelled_out {
            spelled_out.insert(name);
        }
        match seen.cell.is {
            Is::Set | Is::Sometimes => drop(held.insert(name)),
            Is::Empty => drop(empty.insert(name)),
            Is::Copied | Is::Unknown => {}
        }
    }
    let position: HashMap<&str, usize> = names
        .iter()
        .enumerate()
        .map(|(position, name)| (name.as_str(), position))
        .collect();
    names.retain(|name| {
        !name.contains('.')
            || spelled_out.contains(name)
            || (name.matches('.').count() == 1 && held.contains(name) && empty.contains(name))
    });
    names.sort_by_cached_key(|name| {
        let ends = name
            .match_indices('.')
            .map(|(end, _)| end)
            .chain([name.len()]);
        ends.map(|end| position.get(&name[..end]).copied())
            .collect::<Vec<_>>()
    });
    names.into_iter().cloned().collect()
}

/// A row's own cell, or what follows from the nearest field around it that the row has.
fn cell(known: &HashMap<&str, &Seen>, column: &str) -> Seen {
    if let Some(seen) = known.get(column) {
        return (*seen).clone();
    }
    let mut wholes = column.rmatch_indices('.').map(|(end, _)| &column[..end]);
    let around = wholes.find_map(|name| Some((name, &known.get(name)?.cell)));
    let cell = match around {
        Some((name, whole)) if whole.is == Is::Empty => Cell {
            note: Some(format!("`{name}` is empty")),
            ..whole.clone()
        },
        Some((name, whole)) if whole.is == Is::Copied => {
            let original = whole.expression.trim_end_matches(".clone()");
            let path: Vec<String> = column[name.len() + 1..].split('.').map(raw).collect();
            Cell {
                expression: format!("{original}.{}.clone()", path.join(".")),
                ..whole.clone()
            }
        }
        Some((_, whole)) => {
            let note = whole.note.clone().filter(|_| whole.is == Is::Unknown);
            let note =
                note.unwrap_or_else(|| "it is part of a value that is made elsewhere".to_owned());
            Cell {
                is: Is::Unknown,
                note: Some(note),
                ..whole.clone()
            }
        }
        None => Cell {
            is: Is::Unknown,
            expression: String::new(),
            note: Some(
                "its setter is not called, and where that puts it cannot be seen".to_owned(),
            ),
        },
    };
    Seen {
        cell,
        is_code: false,
        is_spelled_out: false,
        holds: Holds::Data,
    }
}
