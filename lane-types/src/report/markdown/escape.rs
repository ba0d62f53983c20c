//! Writes users' text so that a code host shows it as it was typed.

use std::fmt::{self, Display, Formatter};

use crate::report::issue_url::link_target;
use crate::report::rich_text::OneLine;

/// Displays a user's text anywhere but in a link's label.
///
/// A code host finds URLs in the source, where an escape would cut them short, so each is written
/// as a link to itself. It finds mentions and issue numbers after unescaping, and spares only code.
pub(super) struct Prose<'a>(pub(super) &'a str);

/// Displays a user's text so that Markdown reads no markup in it, wherever on a line it stands.
pub(super) struct Escaped<'a>(pub(super) &'a str);

/// Displays a user's text as code. Not for a table, whose bars come first.
pub(super) struct Code<'a>(pub(super) &'a str);

/// Displays a user's text as a link to an encoded URL.
pub(super) struct Link<'a>(pub(super) &'a str, pub(super) &'a str);

impl Display for Prose<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = OneLine(self.0).to_string();
        let mut written = 0;
        for (at, byte) in text.bytes().enumerate() {
            // Only these bytes can start `@name`, `#2`, `GH-2`, `http` or `www.`.
            if at < written || !b"@#gGhHwW".contains(&byte) {
                continue;
            }
            let before = &text[written..at];
            let rest = &text[at..];
            let starts_word = !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
            if starts_word && let Some((url, target)) = leading_url(rest) {
                escape(f, before)?;
                Link(url, &target).fmt(f)?;
                written = at + url.len();
            } else if let Some(reference) = leading_reference(rest, starts_word) {
                escape(f, before)?;
                Code(reference).fmt(f)?;
                written = at + reference.len();
            }
        }
        escape(f, &text[written..])
    }
}

/// The web URL that `text` starts with, less the sentence's punctuation, and where it leads.
fn leading_url(text: &str) -> Option<(&str, String)> {
    let starts = ["https://", "http://", "www."];
    let start = starts.into_iter().find(|start| starts_with(text, start))?;
    let mut url = text.split([' ', '<', '>', '"', '`', '\\']).next()?;
    // A closing bracket at the end belongs to the sentence, unless the URL opened it.
    let mut unopened = url
        .matches(')')
        .count()
        .saturating_sub(url.matches('(').count());
    loop {
        url = url.trim_end_matches(['.', ',', ':', ';', '!', '?', '\'', '*', '_', '~']);
        match url.strip_suffix(')') {
            Some(shorter) if unopened > 0 => {
                url = shorter;
                unopened -= 1;
            }
            _ => break,
        }
    }
    let scheme = if start == "www." { "https://" } else { "" };
    (url.len() > start.len()).then(|| (url, link_target(&format!("{scheme}{url}"))))
}

/// The `@name`, `#2` or `GH-2` that `text` starts with, and any that touch it.
fn leading_reference(text: &str, starts_word: bool) -> Option<&str> {
    let is_reference = match text.as_bytes() {
        [b'@', next, ..] => starts_word && next.is_ascii_alphanumeric(),
        [b'#', next, ..] => next.is_ascii_digit(),
        [_, _, _, next, ..] => starts_word && starts_with(text, "gh-") && next.is_ascii_digit(),
        _ => false,
    };
    let ends = |c: char| !c.is_ascii_alphanumeric() && !"@#-_/".contains(c);
    if !is_reference {
        return None;
    }
    text.split(ends).next()
}

/// Case makes no difference.
fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len())
        .is_some_and(|head| head.eq_ignore_ascii_case(start))
}

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        escape(f, &OneLine(self.0).to_string())
    }
}

fn escape(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    let leading_digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut written = 0;
    for (at, c) in text.char_indices() {
        let is_markup = match c {
            '\\' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '#' | '$' | '`' => true,
            // Inside a word it starts no emphasis, and most names have one there.
            '_' => {
                !(text[..at].ends_with(char::is_alphanumeric)
                    && text[at + 1..].starts_with(char::is_alphanumeric))
            }
            // These would start a list, a rule or a definition.
            '-' | '+' | '=' | ':' => at == 0,
            '.' | ')' => at > 0 && at == leading_digits,
            // It would turn a link that follows into an image.
            '!' => at + 1 == text.len(),
            _ => false,
        };
        if is_markup {
            write!(f, "{}\\", &text[written..at])?;
            written = at;
        } else if c == '{' {
            // Parsers of heading attributes do not honour a backslash.
            write!(f, "{}&#123;", &text[written..at])?;
            written = at + 1;
        }
    }
    f.write_str(&text[written..])
}

impl Display for Code<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = OneLine(self.0).to_string();
        // The fence must be longer than any run of backticks in the text, and must not touch one.
        let ticks = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(ticks + 1);
        let space = if ticks > 0 || text.is_empty() {
            " "
        } else {
            ""
        };
        write!(f, "{fence}{space}{text}{space}{fence}")
    }
}

impl Display for Link<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]({})", Escaped(self.0), self.1.replace('&', "&amp;"))
    }
}
