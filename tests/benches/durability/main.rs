//! Benchmarks of the durability part.

fn main() {}
