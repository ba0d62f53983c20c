//! Fixtures that the tests and the benchmarks share.

pub mod durability;
pub mod plugins;
pub mod report;
pub mod routing;
pub mod sample;
