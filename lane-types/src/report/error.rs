//! What can be wrong with a report's input.

use crate::printable::Printable;

/// What is wrong with a saved matrix, a plugin's row or an issue URL pattern.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not JSON, or not in the shape of a matrix. The message has the line and column.
    #[error("not the JSON of a lane matrix: {}", Printable(.0))]
    Json(String),
    /// The JSON has this format version, which this release cannot read.
    #[error(
        "the matrix has format version {0}, and this release of lane-types reads versions 1 to 3"
    )]
    Version(u64),
    /// Two lanes have this name.
    #[error("two lanes are named {0:?}")]
    DuplicateLane(String),
    /// Two capabilities have this name.
    #[error("two capabilities are named {0:?}")]
    DuplicateCapability(String),
    /// A live lane does not have exactly one cell for each capability, or a retired lane has cells.
    #[error(
        "lane {lane:?} does not fit the matrix:{}{}",
        list("has no cell for", .missing),
        list("has a cell too many for", .surplus)
    )]
    Cells {
        /// The lane's name.
        lane: String,
        /// The capabilities that it has no cell for.
        missing: Vec<String>,
        /// Its cells that are repeated, or belong to no capability.
        surplus: Vec<String>,
    },
    /// The row of this name is not a plugin lane that was loaded against the report's matrix.
    #[error("lane {0:?} is not from plugins that were loaded against this matrix")]
    ForeignRow(String),
    /// This pattern cannot make safe links.
    #[error(
        "{0:?} is no issue URL pattern: write an http or https URL with {{issue}} after its host, \
         such as https://example.com/issues/{{issue}}"
    )]
    IssueUrl(String),
}

fn list(fault: &str, names: &[String]) -> String {
    let lines = names.iter().map(|name| format!("\n  it {fault} {name:?}"));
    lines.collect()
}
