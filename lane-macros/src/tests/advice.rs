//! Each `help` that gives code leads to a declaration with no error in that place.
//!
//! `ui-tests/tests/crates/promise` follows the same advice, and compiles what comes of it.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::sample::Sample;
use super::sample::help::{Edit, Error, KINDS};
use super::{checked, seeds};

#[test]
fn each_alternative_in_a_help_mends_its_error() {
    let mut untried = BTreeSet::from(KINDS);
    let mut failures = BTreeMap::new();
    for seed in 0..seeds(250) {
        let mut rng = Rng::with_seed(seed);
        let Some(sound) = without_errors(&mut rng) else {
            continue;
        };
        for _ in 0..8 {
            let mut sample = sound.clone();
            sample.make_a_mistake(&mut rng);
            let (_, errors) = checked(&sample);
            for error in &errors {
                for way in error.ways() {
                    untried.retain(|part| Some(*part) != error.kind());
                    let Some(left) = left_after(&sample, &errors, error, &way) else {
                        continue;
                    };
                    let text = &error.text;
                    let left_text = &left.text;
                    let case =
                        format!("seed {seed}:\n{sample}{text}\nafter {way:?}:\n{left_text}\n\n");
                    failures.entry((error.kind(), left.kind())).or_insert(case);
                }
            }
        }
    }
    let failures: String = failures.into_values().collect();
    assert!(failures.is_empty(), "one of each kind:\n{failures}");
    assert!(untried.is_empty(), "no advice was tried for {untried:?}");
}

/// The error that stands in the place of `error`, once this piece of its advice is followed.
fn left_after(sample: &Sample, before: &[Error], error: &Error, way: &[Edit]) -> Option<Error> {
    let mut mended = sample.clone();
    mended.follow(error, way);
    // A lane with no `#[parents]` that gives up its last inherited cell is another kind of lane.
    let stops_being_a_child = matches!(way, [Edit::Decide(..), ..])
        && error
            .lane
            .is_some_and(|row| sample.takes_parent(row) && !mended.takes_parent(row));
    checked(&mended).1.into_iter().find(|left| {
        let is_like = |other: &Error| other.first_line() == left.first_line();
        let is_new = !before.iter().any(is_like) && !stops_being_a_child;
        is_like(error) || (is_new && is_in_the_same_place(error, left))
    })
}

/// A change to one cell may show that another lane exceeds it. That lane then gets advice of its own.
fn is_in_the_same_place(error: &Error, left: &Error) -> bool {
    let is_another_lane = left.lane.is_some() && left.lane != error.lane;
    // Each parent that is too deep has an error of its own.
    let is_another_parent = [error, left].map(Error::kind) == [Some("can never start from"); 2];
    let names_its_field = left.fields.iter().any(|name| error.fields.contains(name));
    !is_another_lane && !is_another_parent && (names_its_field || left.fields.is_empty())
}

/// A random declaration, mended by its own errors' advice.
fn without_errors(rng: &mut Rng) -> Option<Sample> {
    let mut sample = Sample::random(2, rng);
    for _ in 0..10 {
        let (_, errors) = checked(&sample);
        let Some(error) = errors.first() else {
            return Some(sample);
        };
        sample.follow(error, &rng.choice(error.ways())?);
    }
    None
}
