//! Tests of the routing part.

mod command;
mod events;
mod fuzz;
mod handles;
mod history;
mod limits;
mod memory;
mod properties;
mod random;
mod restarts;
mod scenarios;
mod script;
mod snapshots;
mod stored;
mod views;
