//! A lane's doc comment, for that lane's type.
//!
//! The author wrote it on a variant, and the type stands one module further down. That module imports
//! all of its parent's names, so only a link through `self`, `super` or `Self` needs another path.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::quote;

use crate::{expand::Expansion, model::Lane};

/// Whether any lane's comment may have a link, which needs that import.
pub(in crate::expand) fn has_links(cx: &Expansion<'_>) -> bool {
    let lanes = &cx.matrix.lanes.list;
    lanes.iter().any(|lane| lane.docs.contains('['))
}

pub(super) fn attribute(cx: &Expansion<'_>, lane: &Lane) -> TokenStream {
    if lane.docs.is_empty() {
        let summary = format!("The lane `{}`.", lane.name.as_written());
        return quote!(#[doc = #summary]);
    }
    let comment = moved_down(
        &unindented(&lane.docs),
        cx.matrix.lanes.header.name.as_written(),
    );
    // An example in it is tested on the variant, and need not be again.
    quote!(#[cfg_attr(not(doctest), doc = #comment)])
}

/// The later lines of a `/** … */` still have the source's indentation, which would make them code.
fn unindented(comment: &str) -> String {
    let later_lines = comment.lines().skip(1).filter(|line| !line.is_empty());
    let indents = later_lines.map(|line| line.len() - line.trim_start_matches(' ').len());
    let indent = " ".repeat(indents.min().unwrap_or(0));
    comment.replace(&format!("\n{indent}"), "\n")
}

fn moved_down(comment: &str, lanes_enum: &str) -> String {
    let mut moved = String::new();
    // A link such as [`super::Gate`] is its own text, which should stay. So its path is defined apart.
    let mut definitions = String::new();
    let mut rest = comment;
    while let Some((before, after)) = rest.split_once(']') {
        moved.extend([before, "]"]);
        rest = after;
        if let Some(opening) = ["(", ": "].into_iter().find(|sign| after.starts_with(sign)) {
            moved.push_str(opening);
            rest = &after[opening.len()..];
            if let Some((start, others)) = new_start(rest, lanes_enum) {
                moved.push_str(&start);
                rest = others;
            }
        } else if let Some((_, label)) = before.rsplit_once('[')
            && !label.contains(char::is_whitespace)
            && let Some((start, others)) = new_start(label.trim_matches('`'), lanes_enum)
        {
            let _ = write!(definitions, "\n\n[{label}]: {start}{others}");
        }
    }
    moved + rest + &definitions
}

/// If `link` starts with a relative path: what replaces that start, and the text that follows it.
fn new_start<'a>(link: &'a str, lanes_enum: &str) -> Option<(String, &'a str)> {
    // A path may follow a backtick, or a kind such as `fn@`.
    let in_code = link.trim_start_matches('`');
    let after_a_word = in_code.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    let path = after_a_word.strip_prefix('@').unwrap_or(in_code);
    let lead = &link[..link.len() - path.len()];

    let end = path.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let (first, others) = path.split_at(end.unwrap_or(path.len()));
    let is_a_path = others.is_empty() || others.starts_with([':', ')', '`', '\n']);
    let start = match first {
        _ if !is_a_path => return None,
        "self" => format!("{lead}super"),
        "super" => format!("{lead}super::super"),
        "Self" => format!("{lead}super::{lanes_enum}"),
        _ => return None,
    };
    Some((start, others))
}

#[cfg(test)]
#[test]
fn only_relative_paths_change() {
    for (comment, moved) in [
        (
            "[a](super::A), [b](`self::B`)",
            "[a](super::super::A), [b](`super::B`)",
        ),
        ("[a]\n\n[a]: fn@super::a", "[a]\n\n[a]: fn@super::super::a"),
        (
            "[`Self::Fork`].",
            "[`Self::Fork`].\n\n[`Self::Fork`]: super::Lane::Fork",
        ),
        ("[it][self]", "[it][self]\n\n[self]: super"),
    ] {
        assert_eq!(moved_down(comment, "Lane"), moved);
    }
    let unchanged = "[`Gate`], [x](crate::X), [supervisor], [y](self-help.html), `a[self.b]`, é]";
    assert_eq!(moved_down(unchanged, "Lane"), unchanged);
}
