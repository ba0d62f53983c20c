//! What this program does when the cargo of `build` calls it back, in place of three others.
//!
//! - As rustc's wrapper, it adds a `cfg` to the library and the macro. `RUSTFLAGS` would displace the
//!   flags in the user's configuration.
//! - As the runner of each test program, it only reports how cargo would have run that. So cargo alone
//!   decides which programs there are, and their arguments, folders and environments.
//! - As rustdoc, it does nothing. A doc test would have to be built again for each rerun.

use std::env;
use std::ffi::{OsStr, OsString};
use std::process::{Command, ExitCode};

use super::{channel::FOLDER_VARIABLE, suite::Program};

/// The first argument of a call as the runner.
pub(super) const AS_RUNNER: &str = "--report-test-program";

/// Starts the runner's line. Cargo passes its standard output on, so no environment reaches a file.
pub(super) const PROGRAM_MARK: &str = "cargo-lanes program ";

/// Gives `None` if a user called this program.
pub(crate) fn run() -> Option<ExitCode> {
    env::var_os(FOLDER_VARIABLE)?;
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    Some(match &arguments[..] {
        [role, path, arguments @ ..] if role == AS_RUNNER => report(path, arguments),
        [rustc, arguments @ ..] if !rustc.as_encoded_bytes().starts_with(b"-") => {
            compile(rustc, arguments)
        }
        _rustdoc_arguments => ExitCode::SUCCESS,
    })
}

fn report(path: &OsStr, arguments: &[OsString]) -> ExitCode {
    let folder = env::current_dir().expect("cargo starts a test in its package's folder");
    let environment = env::vars_os().filter(|(name, _)| name != FOLDER_VARIABLE);
    let program = Program {
        path: path.to_owned(),
        arguments: arguments.to_vec(),
        folder: folder.into(),
        environment: environment.collect(),
    };
    let json = serde_json::to_string(&program).expect("it has no map");
    println!("{PROGRAM_MARK}{json}");
    ExitCode::SUCCESS
}

fn compile(rustc: &OsStr, arguments: &[OsString]) -> ExitCode {
    let mut command = Command::new(rustc);
    command.args(arguments);
    let package = env::var_os("CARGO_PKG_NAME").unwrap_or_default();
    if package == "lane-types" || package == "lane-macros" {
        command.args(["--cfg", "lane_types_witnesses"]);
    }
    match command.status() {
        Ok(status) if status.success() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: cannot run `{}`: {error}", rustc.display());
            ExitCode::FAILURE
        }
    }
}
