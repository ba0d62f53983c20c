//! The subcommands: thin calls into the library, there for authors to copy.

mod diff;
mod doctor;
mod fleet;
mod matrix;
mod plugins;
mod records;
mod route;
mod run;
mod store;
pub(crate) mod tour;

use std::process::ExitCode;

/// Success is exit status 0. A finding, or an error that names the bad input, is 1.
pub(crate) type Outcome = crate::Fallible<ExitCode>;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Runs one turn on a lane
    Run(run::Args),
    /// Lists every attempt in a store, or deletes a key
    Records(records::Args),
    /// Runs jobs until each has completed, beside any number of other such processes
    Fleet(fleet::Args),
    /// Checks plugin manifests and shows what each lane is granted
    Doctor(doctor::Args),
    /// Prints the lane × capability table
    Matrix(matrix::Args),
    /// Compares the table with an older one
    Diff(diff::Args),
    /// Applies routing events and prints the routed lanes
    Route(route::Args),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Run(args) => run::run(&args),
            Self::Records(args) => records::run(&args),
            Self::Fleet(args) => fleet::run(&args),
            Self::Doctor(args) => doctor::run(&args),
            Self::Matrix(args) => matrix::run(&args),
            Self::Diff(args) => diff::run(&args),
            Self::Route(args) => route::run(&args),
        }
    }
}
