//! Tests of the routing part.

mod brakes;
mod command;
mod events;
mod flaky;
mod fuzz;
mod handles;
mod history;
mod large_states;
mod limits;
mod memory;
mod properties;
mod random;
mod restarts;
mod scenarios;
mod script;
mod snapshots;
mod stored;
mod upgrades;
mod views;
