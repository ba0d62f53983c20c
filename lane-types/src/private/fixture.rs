//! What a declaration's `Fixture` calls.

use alloc::vec::Vec;

/// Fails the test if any value is unset. Each entry has a value's name, and whether it is set.
#[track_caller]
pub fn require_values(values: &[(&str, bool)]) {
    let unset = values.iter().filter(|(_, is_set)| !is_set);
    let names: Vec<_> = unset.map(|&(name, _)| name).collect();
    assert!(
        names.is_empty(),
        "this fixture has no value for `{}`: set each before `build()`",
        names.join("`, `")
    );
}
