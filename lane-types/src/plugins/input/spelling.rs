//! Matches names as people type them, and finds the one that a misspelling meant.

use crate::plugins::diagnostics::{Suggestion, quote};

/// Whether two names differ only in case, or in `-` for `_`.
pub(crate) fn same_name(left: &str, right: &str) -> bool {
    left.len() == right.len() && left.bytes().map(fold).eq(right.bytes().map(fold))
}

fn fold(byte: u8) -> u8 {
    match byte {
        b'-' => b'_',
        _ => byte.to_ascii_lowercase(),
    }
}

/// The name that `typed` is a misspelling or the start of.
pub(crate) fn nearest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<Suggestion> {
    // Quoting cuts the text short, which bounds the cost of each comparison.
    let typed = quote(typed).to_ascii_lowercase();
    let near = names.into_iter().filter_map(|name| {
        let lowercase = name.to_ascii_lowercase();
        let edits = strsim::osa_distance(&typed, &lowercase);
        let is_start = typed.len() >= 3 && lowercase.starts_with(&typed);
        let longer = typed.chars().count().max(name.chars().count());
        (is_start || edits <= longer / 3).then_some((edits, name))
    });
    near.min().map(|(_, name)| Suggestion::Write(quote(name)))
}

/// The nearest name or, if none is near, all of them.
pub(crate) fn nearest_or_all(
    typed: &str,
    names: impl Iterator<Item = &'static str>,
) -> Option<Suggestion> {
    let names: Vec<_> = names.collect();
    nearest(typed, names.iter().copied())
        .or_else(|| (!names.is_empty()).then_some(Suggestion::OneOf(names)))
}
