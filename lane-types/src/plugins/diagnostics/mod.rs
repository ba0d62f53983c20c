//! What is wrong with a manifest or a policy, and where.

mod diagnostic;
mod findings;
mod position;
mod problem;
mod site;

pub use diagnostic::{Diagnostic, Suggestion};
pub(super) use findings::Findings;
pub use problem::Problem;
pub(super) use site::{Site, join};

use crate::printable::Printable;

/// Makes a file's text fit to repeat in a message: printable, and short however often it recurs.
pub(super) fn quote(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => Printable(&text[..end]).to_string() + "…",
        None => Printable(text).to_string(),
    }
}
