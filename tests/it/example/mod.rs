//! The example engine, run as a user runs it.

mod fleet;
mod output;
mod plugin_lanes;
mod records;
mod run;
mod tour;

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const OWN_LANES: [&str; 3] = ["lead", "resume", "serve_session"];
const FRAME_LANES: [&str; 4] = [
    "sub_session",
    "subagent_fork",
    "fleet_worker",
    "pipeline_stage",
];

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

fn ran(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

struct Store(TempDir);

impl Store {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The engine with these words as arguments, on this store.
    fn command(&self, words: &str) -> Command {
        let mut command = crate::engine();
        command
            .args(words.split(' '))
            .arg("--store")
            .arg(self.0.path());
        // An abort may leave a core file where it ran.
        command.current_dir(self.0.path());
        command
    }

    fn engine(&self, words: &str) -> Ran {
        ran(&mut self.command(words))
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.engine("records --json").out).unwrap()
    }

    /// Each attempt as `attempt steps ending`.
    fn attempts(&self) -> Vec<String> {
        let show = |it: &Value| {
            let ending = it["ending"].as_str().unwrap();
            format!("{} {} {ending}", it["attempt"], it["steps"])
        };
        self.json().as_array().unwrap().iter().map(show).collect()
    }
}
