//! What is worth a look in a table, the likeliest oversight first.

use std::cmp::Reverse;

use lane_types::report::survey::Is;
use serde::Serialize;

use super::table::Table;
use super::vocabulary;
use crate::source::Source;

#[derive(Serialize)]
pub(super) struct Finding {
    pub(super) field: String,
    pub(super) message: String,
    #[serde(skip)]
    pub(super) topic: Topic,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    /// At least half of the sites that say hold it, and the others leave it empty.
    LeftEmpty,
    NeverSet,
    Shared,
}

pub(super) fn findings(source: &Source, table: &Table) -> Vec<Finding> {
    let mut ranked = Vec::new();
    for (column, field) in table.columns.iter().enumerate() {
        let held = table.count(column, Is::Set) + table.count(column, Is::Sometimes);
        let empty = table.count(column, Is::Empty);
        let unknown = table.count(column, Is::Unknown);
        let (topic, message) = if empty > 0 && held >= empty {
            (Topic::LeftEmpty, left_empty(source, table, column, held))
        } else if empty > 0 && held == 0 && unknown == 0 {
            (Topic::NeverSet, format!("no site sets `{field}`"))
        } else if table.is_shared(column) {
            let expression = &table.sites[0].cells[column].cell.expression;
            (
                Topic::Shared,
                format!(
                    "`{field}` is the same at every site, so it can be `shared`: `{expression}`"
                ),
            )
        } else {
            continue;
        };
        let thousandths_held = 1000 * held / (held + empty);
        let rank = (
            topic,
            Reverse(thousandths_held),
            !vocabulary::names_a_capability(field),
        );
        ranked.push((
            rank,
            Finding {
                field: field.clone(),
                message,
                topic,
            },
        ));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, finding)| finding).collect()
}

fn left_empty(source: &Source, table: &Table, column: usize, held: usize) -> String {
    let empty = table.down(column).filter(|(_, cell)| cell.is == Is::Empty);
    let places: Vec<String> = empty
        .map(|(site, _)| format!("`{}` ({})", source.title(site.function), site.place))
        .collect();
    let field = &table.columns[column];
    let sites = table.sites.len();
    format!(
        "`{field}` is set at {held} of {sites} sites, and empty in {}",
        places.join(", ")
    )
}
