//! Benchmarks of the plugins part.

fn main() {}
