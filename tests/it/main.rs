//! Every behaviour test, in one binary so that the suite links once.

mod durability;
mod example;
mod matrix;
mod plugins;
mod report;
mod routing;

lane_types::require_witnesses!(lane_tests::sample::witnessed);

/// The example engine, ready for its arguments.
fn engine() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_engine"))
}
