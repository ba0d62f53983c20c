//! Keeps other people's text from steering a terminal.

use core::fmt::{self, Display};

/// Displays a text with its control characters, line breaks included, written as escapes.
pub(crate) struct Printable<'a>(pub(crate) &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = 0;
        for (at, c) in self.0.char_indices().filter(|&(_, c)| steers_display(c)) {
            write!(f, "{}{}", &self.0[written..at], c.escape_default())?;
            written = at + c.len_utf8();
        }
        f.write_str(&self.0[written..])
    }
}

/// Displays JSON with further escapes: its own stop short of what steers a terminal, and of the `<`
/// that could end an enclosing `<script>`. Valid JSON has those only inside its strings.
#[cfg(any(feature = "plugins", feature = "report"))]
pub(crate) struct PrintableJson<'a>(pub(crate) &'a str);

#[cfg(any(feature = "plugins", feature = "report"))]
impl Display for PrintableJson<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_escaped = |c| c == '<' || (c != '\n' && steers_display(c));
        let mut written = 0;
        for (at, c) in self.0.char_indices().filter(|&(_, c)| is_escaped(c)) {
            write!(f, "{}\\u{:04x}", &self.0[written..at], u32::from(c))?;
            written = at + c.len_utf8();
        }
        f.write_str(&self.0[written..])
    }
}

/// Control characters, Unicode's line separators, and the marks that reorder the text around them.
fn steers_display(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
