//! `#[lane_matrix]` and the core types.

mod any_rust;
mod async_loops;
mod builders;
mod children;
mod external;
mod fixtures;
mod handles;
mod identity;
mod kinds;
mod narrowing;
mod parents;
mod remote;
mod resolve;
mod service;
mod table;
mod types;
mod unwinding;
mod wiring;
mod witnesses;
