//! Refuses a text that nests deeply enough to overflow the stack.
//!
//! `toml` limits inline nesting and dotted keys to 80 levels each. Together they let a 12 KB file
//! build a table 6,000 levels deep, and merely dropping that aborts the process.

use std::ops::Range;

use toml_parser::parser::{RecursionGuard, parse_document};
use toml_parser::{ParseError, Source};

/// Of inline nesting, and of the parts of one key. A valid file needs four.
const MAX_LEVELS: u32 = 16;

/// Where `text` first nests too deeply. This pass builds nothing.
pub(super) fn too_deep(text: &str) -> Option<Range<usize>> {
    // Only inline tables let the two limits multiply.
    if !text.contains('{') {
        return None;
    }
    let mut first = None;
    let mut note = |error: ParseError| {
        if error.description().contains("recursion") {
            first = first.or(error.unexpected());
        }
    };
    let tokens = Source::new(text).lex().into_vec();
    parse_document(
        &tokens,
        &mut RecursionGuard::new(&mut (), MAX_LEVELS),
        &mut note,
    );
    first.map(|span| span.start()..span.end())
}
