//! Compiles and runs the examples in the routing manual.

#[cfg(doctest)]
#[doc = include_str!("../../docs/routing.md")]
struct Manual;
