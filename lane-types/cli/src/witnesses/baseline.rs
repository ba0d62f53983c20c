//! An earlier run's JSON: the cells that no test needed then.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::{cannot, cells::Cell, findings::Entry};
use crate::outcome::{Failure, JSON_VERSION};

/// The matrix, lane and capability of each.
#[derive(Default)]
pub(super) struct Baseline(HashSet<[String; 3]>);

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
struct Document {
    cells: Vec<Entry>,
}

impl Baseline {
    pub(super) fn read(path: &Path) -> Result<Self, Failure> {
        let text = fs::read_to_string(path).map_err(cannot("read the baseline", path))?;
        let text = text.trim_start_matches('\u{feff}');
        let path = path.display();
        let unreadable = |error| {
            Failure::BadInput(format!(
                "`{path}` is not a baseline: {error}\n\
                 help: write one with `cargo lanes witnesses --format json`, and no `--baseline`"
            ))
        };
        // First by itself, since another version's cells may look different.
        let Versioned { version } = serde_json::from_str(text).map_err(unreadable)?;
        if version != JSON_VERSION {
            return Err(Failure::BadInput(format!(
                "the baseline `{path}` has version {version}, and this command reads version {JSON_VERSION}"
            )));
        }
        let Document { cells } = serde_json::from_str(text).map_err(unreadable)?;
        let gaps = cells.into_iter().filter(|entry| entry.result.is_gap());
        let gaps = gaps.map(|entry| [entry.matrix, entry.lane, entry.capability]);
        Ok(Self(gaps.collect()))
    }

    pub(super) fn has_gap(&self, cell: &Cell) -> bool {
        let names = [&cell.matrix, &cell.lane, &cell.capability];
        self.0.contains(&names.map(String::clone))
    }
}
