//! Keeps other people's text from steering the terminal.

use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Serialize;

/// Writes one line of JSON. Its own escapes stop short of much that steers a terminal.
pub(crate) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", escape(&serde_json::to_string(value)?))
}

/// Spells each character that steers a terminal, but the line break, as JSON would.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) && c != '\n' {
            write!(escaped, "\\u{:04x}", u32::from(c)).expect("a `String` takes any text");
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Control characters, Unicode's line separators, and the marks that reorder the text around them.
fn steers(c: char) -> bool {
    let is_mark = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}'
    );
    c.is_control() || is_mark || ('\u{2028}'..='\u{202e}').contains(&c)
}
