//! The Markdown that rustdoc and editors show: the table, each lane's page, and the setters' docs.
//!
//! Links are relative URLs, in HTML: the scope of an intra-doc link depends on how the author
//! documents the module, and any `[` makes rustc itself parse the text.

mod children;
mod lane;
mod markdown;
mod setters;
mod table;

pub(super) use self::{lane::lane, setters::resume_setters, setters::setters, table::table};
use crate::model::{Lane, Text};

pub(super) const MODULE_SUMMARY: &str = "The lanes of the turn loop, and what each one holds.";

pub(super) const BUILDER: &str = "Assembles one lane. Start it with that lane's `builder()`.\n\n\
    Its type also tracks which cells are set. That is no part of the API, so do not name it.";
pub(super) const BUILD: &str = "Seals the lane's capabilities, once each cell that it sets is set.";
pub(super) const READY: &str =
    "The same as `build`, with the lane kept in the type, for a `Resolve` method.";

pub(super) fn start(lane: &Lane) -> &'static str {
    match (lane.takes_parent, &lane.parents) {
        (true, Some(_)) => "Starts assembling this lane from its parent, if that may start it.",
        (true, None) => "Starts assembling this lane from its parent.",
        (false, _) => "Starts assembling this lane.",
    }
}

pub(super) fn external(reason: &Text) -> String {
    format!(
        "Starts assembling a lane that the matrix does not declare: {}\n\n\
         Give it each value. Give it an answer, through a setter or its `maybe_` twin, for each \
         restriction, each shared field and its resume handle. Then call `build()`. \
         Any other slot or flag may be left out.",
        markdown::escaped(&reason.value)
    )
}
