//! `cargo lanes`: reads the call, runs one command, and turns its result into an exit status.

mod options;
mod outcome;
mod sites;
mod source;
mod survey;
mod witnesses;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Finds an agent engine's lanes, and checks a lane matrix against the code around it.
#[derive(Parser)]
#[command(name = "cargo-lanes", bin_name = "cargo lanes", version)]
#[command(after_help = "Exit status: 0 fine, 1 a finding or bad input, 2 a wrong call.")]
struct Call {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Rank what looks like lanes' capabilities, or print the table of one
    Survey(survey::Arguments),
    /// List where each declared lane is assembled outside tests
    Sites(sites::Arguments),
    /// Find which test needs each cell, by running the tests without it
    Witnesses(witnesses::Arguments),
}

fn main() -> ExitCode {
    if let Some(status) = witnesses::stand_in::run() {
        return status;
    }
    let result = match Call::parse_from(arguments()).command {
        Command::Survey(arguments) => survey::run(&arguments),
        Command::Sites(arguments) => sites::run(&arguments),
        Command::Witnesses(arguments) => witnesses::run(&arguments),
    };
    outcome::exit_status(result)
}

/// The command line, less the `lanes` that cargo passes on and a direct call does not have.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = env::args_os().collect();
    if arguments.get(1).is_some_and(|first| first == "lanes") {
        arguments.remove(1);
    }
    arguments
}
