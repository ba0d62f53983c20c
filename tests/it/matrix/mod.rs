//! `#[lane_matrix]` and the core types.

mod any_rust;
mod async_loops;
mod builders;
mod external;
mod fixtures;
mod handles;
mod identity;
mod kinds;
mod narrowing;
mod parents;
mod remote;
mod resolve;
mod table;
mod types;
mod witnesses;
