//! Finds the names that a text misses by a slip of the hand.
//!
//! The rule is stricter than that for a suggestion, because it costs a lane its powers.

use std::collections::BTreeSet;

const MAX_EDITS: usize = 2;

/// Names that are sorted, so that they can be searched as a trie.
///
/// The test below has the plain way, which compares a text with every name. That way takes seconds to
/// check a thousand stale entries against a thousand lanes, where this one takes milliseconds.
pub(super) struct NearMisses<'a>(Vec<Name<'a>>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Name<'a> {
    /// Without the differences that count as no edit. It is the first field, so names sort by it.
    folded: Vec<char>,
    written: &'a str,
}

impl<'a> NearMisses<'a> {
    pub(super) fn among(names: impl Iterator<Item = &'a str>) -> Self {
        let mut sorted = Vec::new();
        for written in names {
            sorted.push(Name {
                folded: fold(written),
                written,
            });
        }
        sorted.sort_unstable();
        Self(sorted)
    }

    /// The nearest name, or several if they are equally near. A name may be one edit away if it or
    /// `typed` has three characters or more, and two edits away from six characters on.
    pub(super) fn of(&self, typed: &str) -> BTreeSet<&'a str> {
        let typed = fold(typed);
        let mut nearest = BTreeSet::new();
        for edits in 0..=MAX_EDITS {
            search(&self.0, 0, &typed, edits, &mut |name| {
                let longer = name.folded.len().max(typed.len());
                if edits <= longer / 3 {
                    nearest.insert(name.written);
                }
            });
            if !nearest.is_empty() {
                break;
            }
        }
        nearest
    }
}

fn fold(name: &str) -> Vec<char> {
    name.to_lowercase()
        .replace(['-', '.'], "_")
        .chars()
        .collect()
}

/// Visits each name whose rest is within `edits` edits of `typed`.
///
/// `names` is one branch of the trie: they share their first `depth` characters, and a name's rest is
/// what follows those. An edit adds, removes or replaces a character, or swaps two.
fn search<'a>(
    names: &[Name<'a>],
    mut depth: usize,
    mut typed: &[char],
    edits: usize,
    visit: &mut impl FnMut(&Name<'a>),
) {
    let (Some(first), Some(last)) = (names.first(), names.last()) else {
        return;
    };
    // An edit gains nothing where all the names agree with `typed`. They are sorted, so the first and
    // the last speak for all.
    while let [next, rest @ ..] = typed
        && first.folded.get(depth) == Some(next)
        && last.folded.get(depth) == Some(next)
    {
        depth += 1;
        typed = rest;
    }
    let ended_count = names.partition_point(|name| name.folded.len() == depth);
    let (ended, mut longer) = names.split_at(ended_count);

    // With no edit here.
    if let [next, rest @ ..] = typed {
        search(branch(longer, depth, *next), depth + 1, rest, edits, visit);
    } else {
        for name in ended {
            visit(name);
        }
    }
    let Some(edits) = edits.checked_sub(1) else {
        return;
    };
    // Two characters were swapped.
    if let [one, other, rest @ ..] = typed {
        let swapped = branch(branch(longer, depth, *other), depth + 1, *one);
        search(swapped, depth + 2, rest, edits, visit);
    }
    // One character too many was typed.
    if let [_, rest @ ..] = typed {
        search(names, depth, rest, edits, visit);
    }
    while let Some(name) = longer.first() {
        let alike = branch(longer, depth, name.folded[depth]);
        // The character that these names have next was left out.
        search(alike, depth + 1, typed, edits, visit);
        // Another was typed in its place.
        if let [_, rest @ ..] = typed {
            search(alike, depth + 1, rest, edits, visit);
        }
        longer = &longer[alike.len()..];
    }
}

/// Those of `names` whose character at `depth` is `next`.
fn branch<'n, 'a>(names: &'n [Name<'a>], depth: usize, next: char) -> &'n [Name<'a>] {
    let start = names.partition_point(|name| name.folded.get(depth) < Some(&next));
    let end = names.partition_point(|name| name.folded.get(depth) <= Some(&next));
    &names[start..end]
}

#[cfg(test)]
mod tests {
    use super::NearMisses;

    #[test]
    fn it_finds_what_comparing_with_each_name_finds() {
        let spell = |n: u32| format!("{n:b}")[1..].to_owned();
        let names: Vec<_> = (2..512).step_by(23).map(spell).collect();
        let near_misses = NearMisses::among(names.iter().map(String::as_str));
        for typed in (1..1024).map(spell) {
            let edits = |name: &&String| strsim::osa_distance(name, &typed);
            let near = names
                .iter()
                .filter(|name| edits(name) <= 2.min(name.len().max(typed.len()) / 3));
            let fewest = near.clone().map(|name| edits(&name)).min();
            let nearest = near.filter(|name| Some(edits(name)) == fewest);
            assert_eq!(
                near_misses.of(&typed),
                nearest.map(String::as_str).collect(),
                "{typed}"
            );
        }
    }
}
