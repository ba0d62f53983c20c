//! Benchmarks of the report part.

fn main() {}
