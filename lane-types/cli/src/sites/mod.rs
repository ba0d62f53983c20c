//! `sites`: lists where each declared lane is assembled outside tests.

mod search;

use std::fmt::Write;

use clap::Args;
use lane_types::report::survey::printable;
use serde::Serialize;

use crate::options::{Folder, Format};
use crate::outcome::{self, Failure, Outcome};
use crate::source::{self, Place, Source, Tests, Unread};

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    folder: Folder,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Serialize)]
struct Listing {
    lanes: Vec<Lane>,
    unread: Vec<Unread>,
}

#[derive(Serialize)]
struct Lane {
    matrix: String,
    #[serde(rename = "lane")]
    name: String,
    sites: Vec<Site>,
    /// Where its matrix declares it.
    declared: Place,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Site {
    #[serde(flatten)]
    place: Place,
    function: String,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Outcome, Failure> {
    let listing = source::with_source(&arguments.folder.open()?, Tests::LeftOut, list)?;
    Ok(Outcome {
        has_finding: listing.lanes.iter().any(|lane| lane.sites.is_empty()),
        output: match arguments.format {
            Format::Json => outcome::json(&listing),
            Format::Text => text(&listing),
        },
    })
}

fn list(source: &Source) -> Result<Listing, Failure> {
    let mut found = search::search(source);
    let mut lanes = Vec::new();
    for matrix in &found.matrices {
        for (name, ty) in &matrix.lanes {
            let mut sites = found.sites.remove(ty).unwrap_or_default();
            sites.sort();
            lanes.push(Lane {
                matrix: source.scopes[matrix.scope].name.to_string(),
                name: name.clone(),
                sites,
                declared: source.place(matrix.scope, source.types[*ty].line),
            });
        }
    }
    if found.matrices.is_empty() {
        let mut message = vec![
            "no module outside tests has `#[lane_matrix]`".to_owned(),
            "help: `cargo lanes survey` finds the lanes of an engine that has no matrix yet"
                .to_owned(),
        ];
        message.extend(
            found
                .unread
                .iter()
                .map(|unread| format!("note: not read: {unread}")),
        );
        return Err(Failure::BadInput(message.join("\n")));
    }
    Ok(Listing {
        lanes,
        unread: found.unread,
    })
}

fn text(listing: &Listing) -> String {
    let mut text = String::new();
    let is_same_matrix =
        |a: &Lane, b: &Lane| a.matrix == b.matrix && a.declared.file == b.declared.file;
    for lanes in listing.lanes.chunk_by(is_same_matrix) {
        let _ = writeln!(
            text,
            "{}",
            printable(&format!(
                "{}, in {}",
                lanes[0].matrix, lanes[0].declared.file
            ))
        );
        let width = lanes
            .iter()
            .map(|lane| lane.name.chars().count())
            .max()
            .unwrap_or(0);
        for lane in lanes {
            let mut places: Vec<String> = lane
                .sites
                .iter()
                .map(|site| format!("{}, in {}", site.place, site.function))
                .collect();
            if places.is_empty() {
                places.push("nowhere".to_owned());
            }
            for (index, place) in places.iter().enumerate() {
                let name = if index == 0 { lane.name.as_str() } else { "" };
                let _ = writeln!(text, "{}", printable(&format!("  {name:width$}  {place}")));
            }
        }
    }
    text += &outcome::unread_text(&listing.unread);
    text.push('\n');
    let nowhere: Vec<&Lane> = listing
        .lanes
        .iter()
        .filter(|lane| lane.sites.is_empty())
        .collect();
    for Lane { name, declared, .. } in &nowhere {
        let _ = writeln!(
            text,
            "{}",
            printable(&format!(
                "`{name}` ({declared}) is assembled nowhere outside tests."
            ))
        );
    }
    text + if nowhere.is_empty() {
        "Every lane has a site.\n"
    } else {
        "Give each such lane a site, or mark it `#[retired]`.\n"
    }
}
