//! Keeps other people's text from steering the terminal.

use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Serialize;

/// Writes one line of JSON. Its own escapes stop short of DEL and the C1 controls.
pub(crate) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", escape(&serde_json::to_string(value)?))
}

/// Spells each control character but the line break as JSON would.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\n' {
            write!(escaped, "\\u{:04x}", u32::from(c)).expect("a `String` takes any text");
        } else {
            escaped.push(c);
        }
    }
    escaped
}
