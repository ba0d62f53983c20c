//! `survey`: finds an engine's lanes in its source.

mod draft;
mod findings;
mod follow;
mod print;
mod rank;
mod table;
mod target;
mod vocabulary;

use std::collections::{HashMap, HashSet};

use clap::{Args, ValueEnum};
use rayon::prelude::*;

use crate::options::Folder;
use crate::outcome::{Failure, Outcome};
use crate::source::{self, Source, Tests, Unread};
use follow::Extent;
use table::Table;
use target::Target;

/// Past this many of one name, as with `new`, the caller has to say which.
const MAX_NAMESAKES: usize = 12;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The struct or function whose table to print, such as `Loop` or `agent::Loop`. Without it,
    /// candidates are ranked
    name: Option<String>,
    #[command(flatten)]
    folder: Folder,
    /// `markdown` and `html` need a name
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Read test code too
    #[arg(long)]
    tests: bool,
    /// Print a declaration for it, and each site's builder calls
    #[arg(long, requires = "name", conflicts_with = "format")]
    draft: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    Html,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Outcome, Failure> {
    let format = arguments.format;
    if matches!(format, Format::Markdown | Format::Html) && arguments.name.is_none() {
        let message = "only a table is written as Markdown or HTML; name a struct or a function";
        return Err(Failure::WrongCall(message.to_owned()));
    }
    let tests = if arguments.tests {
        Tests::Included
    } else {
        Tests::LeftOut
    };
    let output = source::with_source(&arguments.folder.open()?, tests, |source| {
        let Some(name) = &arguments.name else {
            let candidates = rank::candidates(source);
            return Ok(match format {
                Format::Json => print::ranking_json(source, &candidates),
                _ => print::ranking_text(source, &candidates),
            });
        };
        let table = table_named(source, name)?;
        Ok(match format {
            _ if arguments.draft => draft::draft(source, &table)?,
            Format::Json => print::table_json(source, &table),
            Format::Text => print::document(source, &table).text(),
            Format::Markdown => print::document(source, &table).markdown(),
            Format::Html => print::document(source, &table).html(),
        })
    })?;
    Ok(Outcome {
        output,
        has_finding: false,
    })
}

/// Of several that have the name, takes the likeliest and lists the others as not read.
fn table_named(source: &Source, name: &str) -> Result<Table, Failure> {
    let targets = Target::find(source, name)?;
    if targets.len() > MAX_NAMESAKES {
        let count = targets.len();
        let first = &targets[0].name;
        return Err(Failure::BadInput(format!(
            "{count} items are called `{name}`; say which, as in `{first}`"
        )));
    }
    let mut tables: Vec<Table> = targets
        .into_par_iter()
        .map(|target| Table::new(source, target, Extent::LaterWrites))
        .collect();
    tables.sort_by(|a, b| {
        let by_score = rank::score(source, b).total_cmp(&rank::score(source, a));
        by_score.then(b.sites.len().cmp(&a.sites.len()))
    });
    let mut table = tables.remove(0);
    for other in tables {
        table.unread.push(Unread {
            place: other.target.subject.place(source),
            reason: format!("this is another `{name}`, whose sites are not in the table; for those, survey `{}`", other.target.name),
        });
    }
    table.unread.sort();
    Ok(table)
}

/// Makes names differ: a second `run` becomes `run 2`, if `separator` is a space.
fn numbered(names: impl Iterator<Item = String>, separator: &str) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut next_number = HashMap::new();
    let mut result = Vec::new();
    for name in names {
        let number = next_number.entry(name.clone()).or_insert(1_usize);
        let mut unique = name.clone();
        while !taken.insert(unique.clone()) {
            *number += 1;
            unique = format!("{name}{separator}{number}");
        }
        result.push(unique);
    }
    result
}
