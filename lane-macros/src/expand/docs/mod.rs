//! The Markdown that rustdoc and editors show: the table, each lane's page, and the setters' docs.
//!
//! Links are relative URLs, in HTML: the scope of an intra-doc link depends on how the author
//! documents the module, and any `[` makes rustc itself parse the text.

mod calls;
mod children;
mod comment;
mod lane;
mod markdown;
mod notes;
mod outline;
mod setters;
mod table;
mod types;

use self::calls::Calls;
pub(super) use self::setters::{resume_setters, setters};
pub(super) use self::{comment::has_links, lane::lanes, outline::outline, table::table};
use super::Expansion;
use crate::model::{Capability, Lane};

pub(super) const MODULE_SUMMARY: &str = "The lanes of the turn loop, and what each one holds.";

pub(super) const BUILDER: &str = "Assembles one lane. Start it with that lane's `builder()`.\n\n\
    Its type also tracks which cells are set. That is no part of the API, so do not name it.";
pub(super) const BUILD: &str = "Seals the lane's capabilities, once each cell that it sets is set.";
pub(super) const READY: &str =
    "The same as `build`, with the lane kept in the type, for a `Resolve` method.";

pub(super) fn start(lane: &Lane) -> &'static str {
    match (lane.takes_parent, &lane.parents) {
        (true, Some(_)) => {
            "Starts assembling this lane from its parent.\n\n\
             # Errors\n\n\
             A `ForkError`, if this lane's `#[parents]` does not list the parent's lane, \
             or if the child would be deeper than `max_depth`."
        }
        (true, None) => "Starts assembling this lane from its parent.",
        (false, _) => "Starts assembling this lane.",
    }
}

/// `None` unless the matrix is open to outside code.
pub(super) fn external(cx: &Expansion<'_>) -> Option<String> {
    let reason = markdown::escaped(&cx.settings.external.as_ref()?.value);
    let mut text = format!(
        "Starts assembling a lane that the matrix does not declare: {reason}\n\n\
         The caller must set each value. It must also answer for each restriction, each shared \
         field and the resume handle, if only by giving `None` or `false` to the `maybe_` setter.\n\n"
    );
    Calls::new(cx).of_external(&mut text);
    Some(text)
}

/// A link from the module's page to a lane's.
fn lane_link(cx: &Expansion<'_>, lane: &Lane) -> String {
    let module = &cx.lanes_module;
    let page = lane.name.as_str();
    let name = lane.name.as_written();
    format!("<a href=\"{module}/struct.{page}.html\">`{name}`</a>")
}

/// A link to a field of the struct. `to_module` leads from the page to the declaring module's folder.
fn field_link(cx: &Expansion<'_>, field: &Capability, to_module: &str) -> String {
    let slots = &cx.matrix.slots.header.name;
    let anchor = field.name.as_str();
    let name = field.name.as_written();
    format!("<a href=\"{to_module}struct.{slots}.html#structfield.{anchor}\">`{name}`</a>")
}
