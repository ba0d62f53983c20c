//! Fixtures that the tests and the benchmarks share.

pub mod agent;
pub mod durability;
pub mod plugins;
#[cfg(all(unix, feature = "postgres"))]
pub mod postgres;
pub mod report;
pub mod sample;

/// Compiles and runs the README's example.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

/// Runs the examples in the macros' manuals.
#[cfg(doctest)]
mod macros {
    #[doc = include_str!("../../lane-macros/src/lane_matrix.md")]
    mod lane_matrix {}
    #[doc = include_str!("../../lane-macros/src/require_witnesses.md")]
    mod require_witnesses {}
}
