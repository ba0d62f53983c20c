//! `witnesses`: finds which test needs each cell, by running the tests without it.
//!
//! `build` has cargo make a copy of the tests in which a cell can be emptied. `first_run` learns which
//! cells each test holds, `search` reruns those tests for each cell, and `findings` says what came of it.

mod baseline;
mod build;
mod cells;
mod channel;
mod findings;
mod first_run;
mod process;
mod search;
pub(crate) mod stand_in;
mod suite;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use lane_types::report::survey::printable;

use self::{baseline::Baseline, cells::Cell, channel::Channel, search::Search};
use crate::options::{Folder, Format};
use crate::outcome::{Failure, Outcome};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Also empty restrictions and unmarked fields. A test can then do what they stop
    #[arg(long)]
    restrictions: bool,
    /// Try only the lane with this wire name. May be repeated
    #[arg(long = "lane", value_name = "LANE")]
    lanes: Vec<String>,
    /// An earlier run's JSON. A cell that no test needed there is no finding
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    folder: Folder,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// For `cargo test`, such as `--workspace` or `--features server`
    #[arg(last = true, value_name = "CARGO TEST ARGS")]
    for_cargo: Vec<OsString>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Outcome, Failure> {
    let workspace = arguments.folder.open()?;
    let baseline = match &arguments.baseline {
        Some(path) => Baseline::read(path)?,
        None => Baseline::default(),
    };
    process::catch_interrupts()?;

    let own_folder = build::target_folder(&workspace)?.join("lanes-witnesses");
    let channel = Channel::open(&own_folder)?;
    let built = build::tests(&workspace, &own_folder, &channel, &arguments.for_cargo)?;
    let cells = cells::of_lanes(built.cells, &arguments.lanes)?;
    let tests = first_run::run(&built.programs, &channel)?;

    let may_empty = |cell: &Cell| arguments.restrictions || !cell.may_restrict;
    let findings = Search::new(&tests, &channel).run(&cells, &may_empty)?;
    Ok(findings.outcome(&baseline, arguments.format))
}

/// Says on standard error how the work is going. The line may quote a user's text as it is.
fn progress(line: &str) {
    // The work goes on if nobody is reading.
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// For `map_err`.
fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure::BadInput(format!("cannot {verb} `{}`: {error}", path.display()))
}

/// "1 test", "2 tests".
fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
