//! Finds the word that a misspelt one was meant to be.

use crate::errors::list;

/// The index of the closest word, if one is within a third of its length. Case does not count.
pub(crate) fn closest(typed: &str, words: &[&str]) -> Option<usize> {
    let typed = typed.to_lowercase();
    let mut best = None;
    let mut shortest = usize::MAX;
    for (index, word) in words.iter().enumerate() {
        let allowed = (word.len() / 3).max(1);
        // The distance is at least the difference in length, which is quicker to find.
        if word.len().abs_diff(typed.len()) > allowed {
            continue;
        }
        let distance = strsim::osa_distance(&typed, &word.to_lowercase());
        if distance <= allowed && distance < shortest {
            best = Some(index);
            shortest = distance;
        }
    }
    best
}

/// The help line for `typed`, which is none of `words`.
pub(crate) fn instead_of(typed: &str, words: &[&str]) -> String {
    help(closest(typed, words), words)
}

/// The help line for an unknown word: the one that was `meant`, or else all that there are.
pub(crate) fn help(meant: Option<usize>, words: &[&str]) -> String {
    match meant {
        Some(index) => format!("did you mean `{}`?", words[index]),
        None => format!("expected {}", list(words, "or")),
    }
}
