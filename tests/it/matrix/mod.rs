//! `#[lane_matrix]` and the core types.

mod builders;
