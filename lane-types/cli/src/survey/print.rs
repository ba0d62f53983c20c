//! Writes a ranking or a table in each format.

use std::fmt::Write;

use lane_types::report::survey::{self as report, Cell, Is, printable};
use serde::{Serialize, Serializer};

use super::findings::{Finding, Topic, findings};
use super::rank::Candidate;
use super::table::Table;
use crate::outcome;
use crate::source::{Place, Source, Unread};

pub(super) fn ranking_json(source: &Source, candidates: &[Candidate]) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        candidates: &'a [Candidate],
        unread: &'a [Unread],
    }
    outcome::json(&Document {
        candidates,
        unread: &source.unread,
    })
}

pub(super) fn ranking_text(source: &Source, candidates: &[Candidate]) -> String {
    let unread = outcome::unread_text(&source.unread);
    let Some(best) = candidates.first() else {
        return format!(
            "Nothing is made in two places that fill it in differently.\n\
             If you know the struct or the function, run `cargo lanes survey NAME`.\n{unread}"
        );
    };
    let mut text = String::from("sites  differing  name\n");
    for Candidate {
        name,
        place,
        sites,
        differing,
    } in candidates
    {
        let _ = writeln!(
            text,
            "{sites:5}  {differing:9}  {}",
            printable(&format!("{name}  {place}"))
        );
    }
    format!(
        "{text}{unread}\nThe likeliest is first. For its table, run `cargo lanes survey {}`.\n",
        printable(&best.name)
    )
}

pub(super) fn table_json(source: &Source, table: &Table) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        name: &'a str,
        sites: Vec<Site<'a>>,
        findings: Vec<Finding>,
        unread: &'a [Unread],
    }
    #[derive(Serialize)]
    struct Site<'a> {
        #[serde(flatten)]
        place: &'a Place,
        function: &'a str,
        #[serde(serialize_with = "in_order")]
        cells: Vec<(&'a String, &'a Cell)>,
    }
    fn in_order<S: Serializer>(
        cells: &[(&String, &Cell)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_map(cells.iter().copied())
    }

    let sites = table.sites.iter().map(|site| Site {
        place: &site.place,
        function: &source.functions[site.function].name,
        cells: table
            .columns
            .iter()
            .zip(site.cells.iter().map(|seen| &seen.cell))
            .collect(),
    });
    outcome::json(&Document {
        name: &table.target.name,
        sites: sites.collect(),
        findings: findings(source, table),
        unread: &table.unread,
    })
}

/// The table as `report` lays it out.
pub(super) fn document(source: &Source, table: &Table) -> report::Survey {
    let names = super::numbered(
        table.sites.iter().map(|site| source.title(site.function)),
        " ",
    );
    let sites = table
        .sites
        .iter()
        .zip(&names)
        .map(|(site, name)| report::Site {
            name: name.clone(),
            place: site.place.to_string(),
            cells: site.cells.iter().map(|seen| seen.cell.clone()).collect(),
        });
    let (shared, oversights): (Vec<Finding>, Vec<Finding>) = findings(source, table)
        .into_iter()
        .partition(|finding| finding.topic == Topic::Shared);
    let mut worth_a_look: Vec<String> = oversights
        .into_iter()
        .map(|finding| finding.message)
        .collect();
    if !shared.is_empty() {
        let fields = in_code(shared.iter().map(|finding| &finding.field));
        worth_a_look.push(format!(
            "the same at every site, so they can be `shared`: {fields}"
        ));
    }
    if table.sites.is_empty() {
        worth_a_look.push("no site was found; test code is read only with `--tests`".to_owned());
    }
    report::Survey {
        name: table.target.name.clone(),
        fields: table.columns.clone(),
        sites: sites.collect(),
        lists: vec![
            ("Worth a look", worth_a_look),
            ("Not followed", not_followed(table, &names)),
            (
                "Not read",
                table.unread.iter().map(ToString::to_string).collect(),
            ),
        ],
    }
}

/// A line for each cause of unknown cells at each site.
fn not_followed(table: &Table, names: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for (site, name) in table.sites.iter().zip(names) {
        let mut causes: Vec<(&str, Vec<&String>)> = Vec::new();
        for (column, seen) in table
            .columns
            .iter()
            .zip(&site.cells)
            .filter(|(_, seen)| seen.cell.is == Is::Unknown)
        {
            let cause = seen
                .cell
                .note
                .as_deref()
                .unwrap_or("nothing that was read writes it");
            match causes.iter_mut().find(|(other, _)| *other == cause) {
                Some((_, columns)) => columns.push(column),
                None => causes.push((cause, vec![column])),
            }
        }
        lines.extend(
            causes
                .into_iter()
                .map(|(cause, columns)| format!("{name} × {}: {cause}", in_code(columns))),
        );
    }
    lines
}

fn in_code<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    names.join(", ")
}
