//! Keeps the author's text from acting as Markdown or HTML.

use proc_macro2::TokenStream;

use crate::{errors::printable, tokens};

/// `#[doc = text]`, for a long text in which all of the author's words have been made printable.
///
/// It is a raw string. Escaping a plain one, and reading it back, adds 1% to a matrix's compile time.
pub(super) fn attribute(text: &str) -> TokenStream {
    let mut hashes = "#".to_owned();
    while text.contains(&format!("\"{hashes}")) {
        hashes.push('#');
    }
    tokens::from_text(&format!("#[doc = r{hashes}\"{text}\"{hashes}]"))
}

/// A doc comment's first paragraph. Only its code spans stay Markdown: a link's target may be defined in
/// a later paragraph.
pub(super) fn summary(docs: &str) -> String {
    let paragraph = docs.split("\n\n").next().unwrap_or_default();
    let pieces: Vec<_> = paragraph.split('`').collect();
    let has_odd_backticks = pieces.len().is_multiple_of(2) || paragraph.contains("``");
    if has_odd_backticks {
        return escaped(paragraph);
    }
    let mut line = String::new();
    for (index, piece) in pieces.into_iter().enumerate() {
        let is_code = index % 2 == 1;
        if is_code {
            line.extend(["`", &printable(&piece.replace('\n', " ")), "`"]);
        } else {
            line.push_str(&escaped(piece));
        }
    }
    line
}

/// The author's text on one line, with no character that Markdown or HTML would act on.
pub(super) fn escaped(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            // Most of any text, so it is tried first.
            'a'..='z' | ' ' | ',' => line.push(c),
            _ if c.is_whitespace() => line.push(' '),
            _ if c.is_ascii_punctuation() => line.extend(['\\', c]),
            _ => line.push_str(&printable(c.encode_utf8(&mut [0; 4]))),
        }
    }
    line
}

/// An expression of the author's. A code span could not hold every one in a table.
pub(super) fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(text))
}
