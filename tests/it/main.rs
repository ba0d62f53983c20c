//! Every behaviour test, in one binary so that the suite links once.

mod durability;
mod example;
mod matrix;
mod plugins;
mod report;
mod routing;

// The macro pastes this file into an author's tests, as text. It is compiled here for the lints.
#[expect(dead_code)]
#[path = "../../lane-macros/src/witness/rerun.rs"]
mod rerun;
use lane_types::__private as library;

lane_types::require_witnesses!(lane_tests::sample::witnessed);

/// Without this, a run that asks for the tests of PostgreSQL would find none, and pass.
#[cfg(not(feature = "postgres"))]
#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn the_tests_of_postgres_are_built() {
    panic!("add `--features postgres` to the cargo command");
}

/// The example engine, ready for its arguments.
fn engine() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_engine"))
}
