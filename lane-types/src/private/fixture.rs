//! What a declaration's `Fixture` calls.

use alloc::vec::Vec;

pub use crate::{__lane_fixture_slots as fixture_slots, __lane_items as items};

/// Holds items that `cfg` may remove, so that rustc does not parse them first.
#[doc(hidden)]
#[macro_export]
macro_rules! __lane_items {
    ($($items:tt)*) => { $($items)* };
}

/// Writes a fixture's setters for its slots and values. A build with no fixtures then pays for a list of
/// names, and not for functions that it parses and drops.
#[doc(hidden)]
#[macro_export]
macro_rules! __lane_fixture_slots {
    ($value:ident $($(#[$attribute:meta])* $name:ident $maybe:ident ($($path:tt)*) $ty:ty;)*) => {$(
        /// Sets this, whatever the lane declares.
        $(#[$attribute])*
        pub fn $name(mut self, $value: $ty) -> Self {
            self.draft.$($path)* = $crate::__private::Some($value);
            self
        }

        /// Sets or empties this, whatever the lane declares.
        $(#[$attribute])*
        pub fn $maybe(mut self, $value: $crate::__private::Option<$ty>) -> Self {
            self.draft.$($path)* = $value;
            self
        }
    )*};
}

/// Fails the test unless all are set, given each value's name and whether it is.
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
