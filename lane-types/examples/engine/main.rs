//! A small agent engine: one turn loop, assembled on seven lanes.

fn main() {}
