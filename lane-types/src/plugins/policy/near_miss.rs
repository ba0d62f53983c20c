//! Finds the names that a text misses by a slip of the hand.
//!
//! The rule is stricter than that for a suggestion, because it costs a lane its powers.

use std::{collections::BTreeSet, iter};

/// A name without the differences that count as no edit, and as it was written.
type Name<'a> = (Vec<char>, &'a str);

/// Sorted names, searched as a trie: comparing each entry of a policy with each would be quadratic.
pub(super) struct NearMisses<'a>(Vec<Name<'a>>);

impl<'a> NearMisses<'a> {
    pub(super) fn among(names: impl Iterator<Item = &'a str>) -> Self {
        let mut names: Vec<_> = names.map(|name| (fold(name), name)).collect();
        names.sort_unstable();
        Self(names)
    }

    /// The nearest name, or several if they are equally near: at most one edit away in three to
    /// five characters, or two in more.
    pub(super) fn of(&self, typed: &str) -> BTreeSet<&'a str> {
        let typed = fold(typed);
        let within = |edits| {
            let mut found = BTreeSet::new();
            search(&self.0, 0, &typed, edits, &mut |(folded, name)| {
                if edits <= folded.len().max(typed.len()) / 3 {
                    found.insert(*name);
                }
            });
            found
        };
        (0..=2)
            .map(within)
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }
}

fn fold(name: &str) -> Vec<char> {
    name.to_lowercase()
        .replace(['-', '.'], "_")
        .chars()
        .collect()
}

/// Visits each of `names`, which share their first `at` characters, whose rest is within so many
/// insertions, removals, replacements or swaps of `typed`.
fn search<'a>(
    names: &[Name<'a>],
    at: usize,
    typed: &[char],
    edits: usize,
    visit: &mut impl FnMut(&Name<'a>),
) {
    let (Some((first, _)), Some((last, _))) = (names.first(), names.last()) else {
        return;
    };
    // An edit gains nothing where all the names agree with `typed`.
    let agreed = iter::zip(&first[at..], &last[at..]).zip(typed);
    let agreed = agreed.take_while(|((a, b), c)| a == b && b == c).count();
    let (at, typed) = (at + agreed, &typed[agreed..]);

    let (ended, mut longer) = names.split_at(names.partition_point(|(name, _)| name.len() == at));
    match typed {
        [] => ended.iter().for_each(&mut *visit),
        [next, rest @ ..] => search(having(longer, at, *next), at + 1, rest, edits, visit),
    }
    let Some(edits) = edits.checked_sub(1) else {
        return;
    };
    if let [first, second, rest @ ..] = typed {
        let swapped = having(having(longer, at, *second), at + 1, *first);
        search(swapped, at + 2, rest, edits, visit);
    }
    if let Some(rest) = typed.get(1..) {
        search(names, at, rest, edits, visit);
    }
    while let Some((name, _)) = longer.first() {
        let branch = having(longer, at, name[at]);
        search(branch, at + 1, typed, edits, visit);
        if let Some(rest) = typed.get(1..) {
            search(branch, at + 1, rest, edits, visit);
        }
        longer = &longer[branch.len()..];
    }
}

/// Those of `names` that have `c` at `at`.
fn having<'n, 'a>(names: &'n [Name<'a>], at: usize, c: char) -> &'n [Name<'a>] {
    let start = names.partition_point(|(name, _)| name.get(at) < Some(&c));
    let end = names.partition_point(|(name, _)| name.get(at) <= Some(&c));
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
                .filter(|it| edits(it) <= 2.min(it.len().max(typed.len()) / 3));
            let fewest = near.clone().map(|it| edits(&it)).min();
            let nearest = near.filter(|it| Some(edits(it)) == fewest);
            assert_eq!(
                near_misses.of(&typed),
                nearest.map(String::as_str).collect(),
                "{typed}"
            );
        }
    }
}
