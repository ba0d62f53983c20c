//! Finds a stored field that the step's type passes over, so that the next write would lose it.
//!
//! serde does not report such a field inside a tagged enum or a flattened struct. So the step is
//! written again, and a stored field that is then missing is a suspect. It may only have a new name or
//! be left out when empty, so it is tested: a field is ignored if any other value for it reads the same.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use serde_json::value::RawValue;

use super::{Step, digest, wording};

/// Each test reads the whole step, so their number is limited. A field is tested once for all objects
/// of one shape, so only a map whose keys the type rewrites comes near the limit.
const MOST_TESTS: usize = 256;

/// Stands in for a suspect's value. A field that the type does read will refuse it, or change.
const DECOY: &str = r#"{"$decoy":[[]]}"#;

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// A part of the stored JSON, and the same part as the type writes it, if it does.
struct Pair<'a> {
    path: String,
    stored: &'a str,
    rewritten: Option<&'a str>,
}

/// The path of a field in `json` that was ignored when `step` was read from it, if there is one.
pub(super) fn field<S: Step>(json: &str, step: &S) -> Option<String> {
    // A step that cannot be written loses nothing in silence.
    let rewritten = serde_json::to_string(step).ok()?;
    if rewritten == json || is_reordered(json, &rewritten) {
        return None;
    }
    let mut tested = HashSet::new();
    let mut pairs = VecDeque::from([Pair {
        path: String::new(),
        stored: json,
        rewritten: Some(&rewritten),
    }]);
    while let Some(pair) = pairs.pop_front() {
        if pair.stored.starts_with('[') {
            pairs.extend(pair.items());
            continue;
        }
        let stored_fields = object(pair.stored);
        let rewritten_fields = pair.rewritten.map(object).unwrap_or_default();
        let shape = shape(&stored_fields, &rewritten_fields);
        for (name, stored) in &stored_fields {
            let stored = stored.get();
            let rewritten = rewritten_fields.get(name).map(|value| value.get());
            // A null holds nothing to lose.
            if stored == "null" || rewritten == Some(stored) {
                continue;
            }
            let mut path = pair.path.clone();
            wording::push_name(&mut path, name);
            if rewritten.is_none()
                && tested.len() < MOST_TESTS
                && tested.insert((shape, name.clone()))
                && is_ignored(json, stored, step)
            {
                return Some(path);
            }
            if has_parts(stored) {
                pairs.push_back(Pair {
                    path,
                    stored,
                    rewritten,
                });
            }
        }
    }
    None
}

impl<'a> Pair<'a> {
    /// The items of an array that could have lost a field.
    fn items(&self) -> Vec<Self> {
        if !self.stored.contains('{') {
            return Vec::new();
        }
        let array = |json| serde_json::from_str::<Vec<&'a RawValue>>(json).unwrap_or_default();
        let rewritten_items = self.rewritten.map(array).unwrap_or_default();
        let mut items = Vec::new();
        for (index, stored) in array(self.stored).into_iter().enumerate() {
            let stored = stored.get();
            let rewritten = rewritten_items.get(index).map(|item| item.get());
            if has_parts(stored) && rewritten != Some(stored) {
                let mut path = self.path.clone();
                wording::push_index(&mut path, index);
                items.push(Self {
                    path,
                    stored,
                    rewritten,
                });
            }
        }
        items
    }
}

/// Whether the two have the same bytes in some order, as when a hash map or a hash set is written twice.
fn is_reordered(json: &str, rewritten: &str) -> bool {
    let counts = |text: &str| {
        let mut counts = [0_usize; 256];
        for byte in text.bytes() {
            counts[usize::from(byte)] += 1;
        }
        counts
    };
    json.len() == rewritten.len() && counts(json) == counts(rewritten)
}

/// Anything but an object has no fields.
fn object(json: &str) -> Object<'_> {
    serde_json::from_str(json).unwrap_or_default()
}

fn has_parts(json: &str) -> bool {
    json.starts_with(['{', '['])
}

/// Objects with the same names, as stored and as written again, are taken to be of one type.
fn shape(stored: &Object<'_>, rewritten: &Object<'_>) -> u64 {
    let names = [stored, rewritten].map(|fields| fields.keys().collect::<Vec<_>>());
    FixedState::default().hash_one(names)
}

/// Whether `json` still reads as `step` with a decoy in place of `value`, which is a slice of `json`.
fn is_ignored<S: Step>(json: &str, value: &str, step: &S) -> bool {
    let start = value.as_ptr().addr() - json.as_ptr().addr();
    let with_decoy = [&json[..start], DECOY, &json[start + value.len()..]].concat();
    serde_json::from_str::<S>(&with_decoy)
        .is_ok_and(|other| digest::of(&other).ok() == digest::of(step).ok())
}
