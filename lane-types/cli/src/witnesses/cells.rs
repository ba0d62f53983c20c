//! The cells that can be emptied, as the macro announces them while it is compiled.

use std::collections::{BTreeMap, HashSet};

use crate::outcome::Failure;

/// Starts the macro's line. A version, the matrix's place and its name follow, and then for each cell its
/// lane's variant and wire name, its field and its kind. Tabs part them. A resume handle's field is empty.
pub(super) const MATRIX_MARK: &str = "lane-types matrix ";
const VERSION: &str = "1";

/// A slot, a flag or a resume handle that a lane can hold.
pub(super) struct Cell {
    /// What the library calls it in `channel`.
    pub(super) key: String,
    /// The module's name, and its place if another has that name.
    pub(super) matrix: String,
    pub(super) lane: String,
    pub(super) capability: String,
    /// It is a restriction, or its field does not say that it is none.
    pub(super) may_restrict: bool,
}

/// The cells of all matrices, in the order of their declarations. A library's matrix is announced again
/// for its unit tests, perhaps with more fields.
pub(super) fn announced(lines: &[String]) -> Result<Vec<Cell>, Failure> {
    let mut lines: Vec<&String> = lines.iter().collect();
    // Cargo's order changes from run to run.
    lines.sort();
    let mut matrices: BTreeMap<(&str, &str), Vec<[&str; 4]>> = BTreeMap::new();
    for line in lines {
        let words: Vec<&str> = line.split('\t').collect();
        let [VERSION, place, name, cells @ ..] = &words[..] else {
            return Err(Failure::BadInput(
                "this workspace's lane-types is newer than this command\n\
                 help: install the cargo-lanes of the same version"
                    .to_owned(),
            ));
        };
        let known = matrices.entry((name, place)).or_default();
        known.extend(cells.as_chunks::<4>().0);
    }
    if matrices.is_empty() {
        return Err(Failure::BadInput(format!(
            "these tests have no matrix: nothing that they are built from declares `#[lane_matrix]`\n\
             help: to choose other packages, end the call with `-- --workspace` or `-- -p NAME`. A \
             matrix is seen only with the lane-types of this command, {}",
            env!("CARGO_PKG_VERSION")
        )));
    }

    let mut cells = Vec::new();
    for (&(name, place), announced) in &matrices {
        let matrix = label(name, place, matrices.keys());
        let mut seen = HashSet::new();
        for &[variant, lane, field, kind] in announced {
            if !seen.insert((lane, field)) {
                continue;
            }
            let capability = match field {
                "" => "resume",
                "resume" => "r#resume",
                field => field,
            };
            cells.push(Cell {
                key: format!("{place}\t{name}\t{variant}\t{field}"),
                matrix: matrix.clone(),
                lane: lane.to_owned(),
                capability: capability.to_owned(),
                may_restrict: !matches!(kind, "power" | "neutral" | "handle"),
            });
        }
    }
    Ok(cells)
}

/// The name, with as little of the place as tells it from the others. A baseline has to match it after
/// lines have moved.
fn label<'a>(
    name: &str,
    place: &str,
    matrices: impl Iterator<Item = &'a (&'a str, &'a str)>,
) -> String {
    fn file(place: &str) -> &str {
        place.rsplit_once(':').map_or(place, |(file, _line)| file)
    }

    let mut label = name.to_owned();
    for &(other_name, other_place) in matrices {
        if other_name == name && other_place != place {
            if file(other_place) == file(place) {
                return format!("{name} ({place})");
            }
            label = format!("{name} ({})", file(place));
        }
    }
    label
}

/// The cells of these lanes, or of all if none is named.
pub(super) fn of_lanes(mut cells: Vec<Cell>, lanes: &[String]) -> Result<Vec<Cell>, Failure> {
    for asked in lanes {
        if cells.iter().all(|cell| cell.lane != *asked) {
            let mut known: Vec<&str> = cells.iter().map(|cell| cell.lane.as_str()).collect();
            known.sort_unstable();
            known.dedup();
            return Err(Failure::BadInput(format!(
                "no lane `{asked}` holds a cell\nhelp: the wire names of those that do are: {}",
                known.join(", ")
            )));
        }
    }
    cells.retain(|cell| lanes.is_empty() || lanes.contains(&cell.lane));
    Ok(cells)
}
