//! Ranks the structs and functions that look like lanes' capabilities.
//!
//! The index alone gives each a rough score. The best have their sites followed, which decides.

use lane_types::report::survey::Is;
use rayon::prelude::*;
use serde::Serialize;

use super::follow::Extent;
use super::table::Table;
use super::target::{Subject, Target};
use super::vocabulary;
use crate::source::types::{Field, Holds, Kind};
use crate::source::{Lead, Place, Role, Source};

/// How many have their sites followed, and how many of those are listed.
const SHORTLIST: usize = 16;
const LISTED: usize = 10;

#[derive(Serialize)]
pub(super) struct Candidate {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) place: Place,
    pub(super) sites: usize,
    /// The number of fields that the sites do not all treat alike.
    pub(super) differing: usize,
}

pub(super) fn candidates(source: &Source) -> Vec<Candidate> {
    let structs = (0..source.types.len()).into_par_iter().map(Subject::Struct);
    let functions = (0..source.functions.len())
        .into_par_iter()
        .map(|id| Subject::Function(vec![id]));
    let scored = structs
        .chain(functions)
        .map(|subject| (rough_score(source, &subject), subject));
    let mut rough: Vec<(f64, Subject)> = scored.filter(|(score, _)| *score > 0.0).collect();
    rough.sort_by(|(a, _), (b, _)| b.total_cmp(a));

    let mut shortlist = Vec::new();
    for (_, subject) in rough.into_iter().take(SHORTLIST) {
        let subject = match subject {
            Subject::Function(functions) => Subject::of_function(source, functions[0]),
            Subject::Struct(_) => subject,
        };
        if !shortlist.contains(&subject) {
            shortlist.push(subject);
        }
    }
    let surveyed = shortlist
        .into_par_iter()
        .with_max_len(1)
        .map(|subject| survey(source, subject));
    let mut ranked: Vec<(f64, Candidate)> = surveyed.filter(|(score, _)| *score > 0.0).collect();
    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    ranked
        .into_iter()
        .take(LISTED)
        .map(|(_, candidate)| candidate)
        .collect()
}

fn survey(source: &Source, subject: Subject) -> (f64, Candidate) {
    let table = Table::new(source, Target::new(source, subject), Extent::Sites);
    let columns = 0..table.columns.len();
    let candidate = Candidate {
        name: table.target.name.clone(),
        place: table.target.subject.place(source),
        sites: table.sites.len(),
        differing: columns.filter(|column| table.differs(*column)).count(),
    };
    (score(source, &table), candidate)
}

pub(super) fn score(source: &Source, table: &Table) -> f64 {
    let subject = &table.target.subject;
    let fields = fields(source, subject);
    let mut total = 0.0;
    for (column, name) in table.columns.iter().enumerate() {
        let declared = fields.iter().find(|field| *field.name == **name);
        let holds = declared.map(|field| field.holds).or(table
            .sites
            .iter()
            .map(|site| site.cells[column].holds)
            .max());
        let holds = holds.unwrap_or(Holds::Other);
        let has = |is| table.count(column, is) > 0;
        let contrast = if has(Is::Empty) && has(Is::Set) {
            1.0
        } else if table.differs(column) {
            0.6
        } else if has(Is::Unknown)
            && (has(Is::Set) || has(Is::Sometimes))
            && declared.is_none_or(|field| field.kind != Kind::Value)
        {
            0.3
        } else {
            0.0
        };
        // What is nested may well be a candidate by itself.
        let share = if name.contains('.') { 0.7 } else { 1.0 };
        total += contrast * share * weight(name, holds);
    }
    total * by_name(source, subject) * by_sites(table.sites.len())
}

/// Adds up the optional fields that something leaves empty and something fills.
fn rough_score(source: &Source, subject: &Subject) -> f64 {
    let fields = fields(source, subject);
    if fields.is_empty() {
        return 0.0;
    }
    let name = subject.bare_name(source);
    let count = |lead| source.functions_with(lead).len();
    let mut total = 0.0;
    for (position, field) in fields.iter().enumerate() {
        let differs = match subject {
            Subject::Struct(_) => {
                let setters = [
                    format!("with_{}", field.name),
                    format!("set_{}", field.name),
                ];
                let is_changed = count(Lead::Changes(&field.name)) > 0
                    || setters
                        .iter()
                        .any(|setter| source.functions_with(Lead::Calls(setter)).len() > 0);
                let is_filled = count(Lead::Fills(name, &field.name)) > 0;
                let is_emptied =
                    count(Lead::Empties(name, &field.name)) + count(Lead::Extends(name)) > 0;
                match (field.kind, is_filled && is_emptied, is_changed) {
                    (Kind::Value, _, false) => 0.01,
                    (Kind::Value, _, true) => 0.15,
                    (_, true, _) => 1.0,
                    (_, false, true) => 0.6,
                    (_, false, false) => 0.1,
                }
            }
            Subject::Function(_) => {
                let position = position.to_string();
                let is_emptied = source.functions_with(Lead::Empties(name, &position)).len() > 0;
                let is_filled = source.functions_with(Lead::Fills(name, &position)).len() > 0;
                match (field.kind, is_emptied && is_filled) {
                    (Kind::Value, _) => 0.0,
                    (_, true) => 1.0,
                    (_, false) => 0.1,
                }
            }
        };
        total += differs * weight(&field.name, field.holds);
    }
    let users = match subject {
        Subject::Struct(_) => count(Lead::Makes(name)),
        Subject::Function(_) => count(Lead::Calls(name)),
    };
    // Leads go by name alone, so those of one name share them.
    let namesakes = source.types_named(name).len() + source.functions_named(name).len();
    total /= f64::from(u32::try_from(namesakes).unwrap_or(u32::MAX)).sqrt();
    // One function may hold several sites, and a clone does not name its type.
    total * by_name(source, subject) * by_sites(users + 1).max(0.2)
}

fn fields<'a>(source: &'a Source, subject: &Subject) -> &'a [Field] {
    match subject {
        Subject::Struct(ty) => source.types[*ty].fields(),
        Subject::Function(functions) => match &source.functions[functions[0]].role {
            // A constructor's parameters show in its struct's table.
            Role::Function { fields, .. } if subject.bare_name(source) != "new" => fields,
            _ => &[],
        },
    }
}

fn weight(field: &str, holds: Holds) -> f64 {
    let by_type = match holds {
        Holds::Port => 4.0,
        Holds::Other => 1.0,
        Holds::Data => 0.4,
    };
    if vocabulary::names_a_capability(field) {
        2.0 * by_type
    } else {
        by_type
    }
}

/// Data records and the state of a screen also differ from place to place.
fn by_name(source: &Source, subject: &Subject) -> f64 {
    let name = subject.bare_name(source);
    let is_serialised = matches!(subject, Subject::Struct(ty) if source.types[*ty].derives().serde);
    let by_words = if vocabulary::names_a_record(name) {
        0.4
    } else if vocabulary::names_an_assembly(name) {
        2.0
    } else {
        1.0
    };
    if is_serialised {
        0.3 * by_words
    } else {
        by_words
    }
}

/// An engine has a handful of lanes. One site is no table, and hundreds are a record's.
fn by_sites(sites: usize) -> f64 {
    match sites {
        0 | 1 => 0.0,
        2 => 0.7,
        3..=40 => 1.0,
        _ => 0.5,
    }
}
