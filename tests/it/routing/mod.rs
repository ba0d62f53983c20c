//! Tests of the routing part.

mod command;
mod events;
mod fuzz;
mod handles;
mod limits;
mod memory;
mod properties;
mod random;
mod scenarios;
mod script;
mod snapshots;
mod views;
