//! Compiles and runs the examples in the durability manual.

#[cfg(doctest)]
#[doc = include_str!("../../docs/durability.md")]
struct Manual;
