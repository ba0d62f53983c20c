//! `#[lane_matrix]` and the core types.

mod any_rust;
mod async_loops;
mod builders;
mod door;
mod identity;
mod remote;
mod table;
mod types;
mod witnesses;
