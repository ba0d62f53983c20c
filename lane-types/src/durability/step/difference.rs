//! Finds where a step and what was read back differ, as serde sees the two.
//!
//! A step need not be `PartialEq`, and `==` could not name the field.

use std::collections::HashMap;

use serde::Serialize;

use super::outline::{Kind, Outline, Place};
use super::{Problem, digest, wording};

/// Goes down from the top of two values whose digests differ, for as long as one child is to blame.
pub(super) fn between<S: Serialize>(given: &S, read_back: &S) -> Problem {
    // The same map entry may be at another index in each.
    let mut given_route = Vec::new();
    let mut read_back_route = Vec::new();
    let mut path = String::new();
    loop {
        let before = digest::outline(given, &given_route);
        let after = digest::outline(read_back, &read_back_route);
        if before.kind != after.kind {
            let cause = format!("{} would come back as {}", before.kind, after.kind);
            return Problem { path, cause };
        }
        let Some((index_before, index_after)) = changed_child(&before, &after) else {
            let cause = format!("{} would come back changed", before.kind);
            return Problem { path, cause };
        };
        if let Kind::Variant(_, variant) = before.kind {
            wording::push_name(&mut path, variant);
        }
        match &before.children[index_before].0 {
            Place::Inside => {}
            Place::Index(index) => wording::push_index(&mut path, *index),
            Place::Name(name) => wording::push_name(&mut path, name),
        }
        given_route.push(index_before);
        read_back_route.push(index_after);
    }
}

/// The first child that both have and that differs, as its index in each.
fn changed_child(before: &Outline, after: &Outline) -> Option<(usize, usize)> {
    let places_after = after.children.iter().map(|(place, _)| place);
    let indices_after: HashMap<&Place, usize> = places_after.zip(0..).collect();
    for (index_before, (place, digest)) in before.children.iter().enumerate() {
        if let Some(&index_after) = indices_after.get(place)
            && after.children[index_after].1 != *digest
        {
            return Some((index_before, index_after));
        }
    }
    None
}
