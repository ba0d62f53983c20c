//! Refuses a text that nests deeply enough to overflow the stack.
//!
//! `toml`'s own limits are no protection. Any crate in a build can turn them off with the feature
//! `unbounded`, and inline nesting and dotted keys multiply: 80 levels of each fit in 12 KB, and
//! merely dropping that table aborts the process.

use std::ops::Range;

use toml_parser::parser::{RecursionGuard, parse_document};
use toml_parser::{ParseError, Source};

/// Of inline nesting, and of the parts of one key. A valid file needs four.
const MAX_LEVELS: u32 = 16;

/// Where `text` first nests too deeply. This pass builds nothing.
pub(super) fn too_deep(text: &str) -> Option<Range<usize>> {
    let mut first = None;
    let mut note = |error: ParseError| {
        // The parser's errors have no kinds. Syntax errors are left to the real parse.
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
