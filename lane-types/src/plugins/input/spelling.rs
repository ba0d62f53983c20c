//! Matches names as people type them, and finds the one that a misspelling meant.

use crate::plugins::diagnostics::{Suggestion, quote};

/// Whether two names differ only in case, or in `-` for `_`.
pub(in crate::plugins) fn same_name(left: &str, right: &str) -> bool {
    left.len() == right.len() && left.bytes().map(fold).eq(right.bytes().map(fold))
}

fn fold(byte: u8) -> u8 {
    match byte {
        b'-' => b'_',
        _ => byte.to_ascii_lowercase(),
    }
}

/// The name that `typed` is a misspelling or the start of.
pub(in crate::plugins) fn nearest<'a>(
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
pub(in crate::plugins) fn nearest_or_all(
    typed: &str,
    names: impl Iterator<Item = &'static str>,
) -> Option<Suggestion> {
    let names: Vec<_> = names.collect();
    nearest(typed, names.iter().copied())
        .or_else(|| (!names.is_empty()).then_some(Suggestion::OneOf(names)))
}

/// Finds the names that a text misses by a slip of the hand: case and the choice among `-`, `_`
/// and `.` aside, one edit in three to five characters, or two in more.
///
/// It is stricter than [`nearest`], because it costs a lane its powers.
pub(in crate::plugins) struct NearMisses<'a>(Vec<(Vec<char>, &'a str)>);

impl<'a> NearMisses<'a> {
    pub(in crate::plugins) fn among(names: impl Iterator<Item = &'a str>) -> Self {
        Self(names.map(|name| (Self::fold(name), name)).collect())
    }

    /// The nearest name, or several if they are equally near.
    pub(in crate::plugins) fn of(&self, typed: &str) -> Vec<&'a str> {
        let typed = Self::fold(typed);
        let within = |edits| {
            let names = self.0.iter().filter(|(name, _)| {
                edits <= name.len().max(typed.len()) / 3 && is_within(edits, name, &typed)
            });
            names.map(|&(_, name)| name).collect::<Vec<_>>()
        };
        let mut by_distance = (0..=2).map(within);
        by_distance.find(|it| !it.is_empty()).unwrap_or_default()
    }

    fn fold(name: &str) -> Vec<char> {
        name.to_lowercase()
            .replace(['-', '.'], "_")
            .chars()
            .collect()
    }
}

/// Whether so many insertions, removals, replacements or swaps make the two equal. Unlike `strsim`
/// it gives up early, which matters when a thousand entries meet a thousand lanes.
fn is_within(edits: usize, left: &[char], right: &[char]) -> bool {
    if left.len().abs_diff(right.len()) > edits {
        return false;
    }
    let same = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let (left, right) = (&left[same..], &right[same..]);
    if left.is_empty() || right.is_empty() {
        return true;
    }
    let skipping = |l: usize, r: usize| is_within(edits - 1, &left[l..], &right[r..]);
    let is_swap = || matches!((left, right), ([a, b, ..], [c, d, ..]) if a == d && b == c);
    edits > 0 && (skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || is_swap() && skipping(2, 2))
}
