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
    let mut near = Vec::new();
    for name in names {
        let lowercase = name.to_ascii_lowercase();
        let edits = strsim::osa_distance(&typed, &lowercase);
        let is_start = typed.len() >= 3 && lowercase.starts_with(&typed);
        let longer = typed.chars().count().max(name.chars().count());
        if is_start || edits <= longer / 3 {
            near.push((edits, name));
        }
    }
    let (_, name) = near.into_iter().min()?;
    Some(Suggestion::Write(quote(name)))
}

/// The nearest name or, if none is near, all of them.
pub(crate) fn nearest_or_all(
    typed: &str,
    names: impl Iterator<Item = &'static str>,
) -> Option<Suggestion> {
    let names: Vec<_> = names.collect();
    if names.is_empty() {
        return None;
    }
    let near = nearest(typed, names.iter().copied());
    near.or(Some(Suggestion::OneOf(names)))
}
