//! Has cargo build the tests, in a folder of their own, so that a cell can be emptied from outside.

use std::env;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde::Deserialize;

use super::cells::{self, Cell, MATRIX_MARK};
use super::channel::{Channel, FOLDER_VARIABLE};
use super::stand_in::{AS_RUNNER, PROGRAM_MARK};
use super::{cannot, process, progress, suite::Program};
use crate::outcome::Failure;

pub(super) struct Built {
    pub(super) programs: Vec<Program>,
    pub(super) cells: Vec<Cell>,
}

/// Where the workspace's ordinary build goes.
pub(super) fn target_folder(workspace: &Path) -> Result<PathBuf, Failure> {
    #[derive(Deserialize)]
    struct Metadata {
        target_directory: PathBuf,
    }

    let mut cargo = cargo(workspace);
    cargo.args(["metadata", "--no-deps", "--format-version=1"]);
    let output = cargo.output().map_err(cannot("run", Path::new("cargo")))?;
    if let Ok(metadata) = serde_json::from_slice::<Metadata>(&output.stdout) {
        return Ok(metadata.target_directory);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let said = said.trim().trim_start_matches("error: ");
    let message = format!("cargo cannot read the workspace: {said}");
    Err(Failure::BadInput(message))
}

pub(super) fn tests(
    workspace: &Path,
    own_folder: &Path,
    channel: &Channel,
    cargo_arguments: &[OsString],
) -> Result<Built, Failure> {
    progress(&format!("Building the tests in {}", own_folder.display()));
    let mut cargo = cargo(workspace);
    cargo.arg("test").arg("--target-dir").arg(own_folder);
    for setting in settings(own_folder)? {
        cargo.arg("--config").arg(setting);
    }
    cargo.args(cargo_arguments);
    cargo.env(FOLDER_VARIABLE, channel.folder());
    // These would outrank the settings.
    cargo.env_remove("RUSTC_WRAPPER").env_remove("RUSTDOC");
    cargo.stdout(Stdio::piped()).stderr(Stdio::piped());

    let mut child = process::start(&mut cargo)?;
    let programs = marked_lines(child.stdout.take(), PROGRAM_MARK);
    let matrices = marked_lines(child.stderr.take(), MATRIX_MARK);
    if !process::finish(child, |_| false)? {
        let message = "`cargo test` could not build the tests, for the reason above";
        return Err(Failure::BadInput(message.to_owned()));
    }

    let cells = cells::announced(&remaining(&matrices))?;
    let programs = remaining(&programs);
    if programs.is_empty() {
        return Err(Failure::BadInput(
            "`cargo test` has no test program for this command to run\n\
             help: it cannot use doc tests, `--no-run`, or a `runner` in cargo's configuration"
                .to_owned(),
        ));
    }
    let programs = programs.iter().map(|json| serde_json::from_str(json));
    let programs = programs.collect::<Result<_, _>>().map_err(|error| {
        Failure::BadInput(format!("cannot read how cargo runs a test: {error}"))
    })?;
    Ok(Built { programs, cells })
}

fn cargo(workspace: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(workspace).stdin(Stdio::null());
    cargo
}

/// Settings are given as arguments, and not as variables, so that a cargo which a test starts has none.
fn settings(own_folder: &Path) -> Result<[String; 5], Failure> {
    let this = env::current_exe().map_err(cannot("find", Path::new("cargo-lanes")))?;
    let this = quoted(&this)?;
    Ok([
        format!("build.rustc-wrapper={this}"),
        format!("build.rustdoc={this}"),
        format!("target.'cfg(all())'.runner=[{this}, '{AS_RUNNER}']"),
        // If the user has set this, `--target-dir` alone would leave the two builds in one folder.
        format!("build.build-dir={}", quoted(own_folder)?),
        "term.color='never'".to_owned(),
    ])
}

/// A JSON string is a TOML string too.
fn quoted(path: &Path) -> Result<String, Failure> {
    serde_json::to_string(path).map_err(|_| {
        let path = path.display();
        Failure::BadInput(format!(
            "cargo's settings cannot name `{path}`, which is not UTF-8"
        ))
    })
}

/// Gives what follows `mark` on each line that starts with it, and shows cargo's other lines.
fn marked_lines(pipe: Option<impl Read + Send + 'static>, mark: &'static str) -> Receiver<String> {
    let pipe = BufReader::new(pipe.expect("it is piped"));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        for line in pipe.split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_end_matches('\r');
            // Cargo believes that it is running the tests.
            let is_untrue = line.starts_with("     Running ") || line.starts_with("   Doc-tests ");
            if let Some(rest) = line.strip_prefix(mark) {
                let _ = sender.send(rest.to_owned());
            } else if !is_untrue {
                progress(line);
            }
        }
    });
    receiver
}

/// The lines of a pipe after cargo has ended. A daemon that a build script left may keep it open.
fn remaining(lines: &Receiver<String>) -> Vec<String> {
    std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(10)).ok()).collect()
}
