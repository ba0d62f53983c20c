//! A small agent engine: one turn loop, assembled on seven lanes.
//!
//! `minimal.rs`, beside this folder, is the one to start with. Here, read `turn.rs` first,
//! then `sites.rs`, `opening.rs`, `turn_loop.rs` and `runner.rs`.

mod adapters;
mod commands;
#[path = "turn.rs"]
mod declaration;
mod host;
mod model;
mod opening;
mod ports;
mod request;
mod runner;
mod sites;
mod terminal;
mod turn_loop;
#[cfg(test)]
mod witnesses;

use std::io::{self, Write};
use std::{error::Error, process::ExitCode};

use clap::Parser;

use declaration::turn;

#[cfg(test)]
lane_types::require_witnesses!(crate::turn);

type Fallible<T> = Result<T, Box<dyn Error>>;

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
        // A reader that has left needs no message. It is still no success: a finding may be lost.
        let kind = error.downcast_ref().map(io::Error::kind);
        if kind != Some(io::ErrorKind::BrokenPipe) {
            let message = terminal::escape(&error.to_string());
            let _ = writeln!(io::stderr(), "error: {message}");
        }
        ExitCode::FAILURE
    })
}
