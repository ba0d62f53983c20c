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
