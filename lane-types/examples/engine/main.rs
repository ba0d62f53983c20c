//! A small agent engine: one turn loop, assembled on seven lanes.

mod commands;
#[path = "turn.rs"]
mod declaration;
mod ports;

use std::process::ExitCode;

use clap::Parser;

use declaration::turn;

/// A small agent engine: one turn loop, assembled on seven lanes. With no command it gives a tour.
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Some(command) => command.run(),
        None => commands::tour::run(),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}
