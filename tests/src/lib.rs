//! Fixtures that the tests and the benchmarks share.

pub mod agent;
pub mod durability;
pub mod plugins;
#[cfg(unix)]
pub mod postgres;
pub mod report;
pub mod sample;

/// Compiles and runs the examples in the README and the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../docs/guide.md")]
    mod guide {}
    #[doc = include_str!("../../docs/engines.md")]
    mod engines {}
    #[doc = include_str!("../../docs/declaration.md")]
    mod declaration {}
}
