//! `witnesses`, on an engine whose tests have no marks.

mod calls;
mod engine;
mod hazards;
mod results;
