//! Benchmarks of the routing part.

fn main() {}
