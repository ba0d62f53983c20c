//! Valid Rust that has broken other macros. Whole-crate settings are tried in `ui-tests`.

mod configured;
mod fragments;
mod generics;
mod names;
mod surroundings;
mod values;
mod wiring;
