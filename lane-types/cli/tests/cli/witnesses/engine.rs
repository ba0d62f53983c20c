//! A small engine, to which each test adds a suite.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::workspace::{Run, Workspace};

const LIBRARY: &str = r#"
#[renamed::lane_matrix(crate = renamed)]
pub mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(power)]
        pub steering: Option<u8>,
        #[capability(neutral)]
        pub trace: bool,
        #[capability(restriction)]
        pub sandbox: Option<u8>,
        pub unmarked: Option<u8>,
        pub value: u8,
        #[capability(shared = Some(1))]
        pub client: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(steering, trace, sandbox, unmarked, value)]
        Lead,

        #[resume(Own, declined(reason = "it is short"))]
        #[conditional(steering, when = "someone is there")]
        #[bound(trace, value)]
        #[declined(sandbox, unmarked, reason = "it has no tools")]
        FleetWorker,
    }
}

pub fn lead() -> turn::Assembly {
    let lead = turn::lanes::Lead::builder().steering(1).trace().sandbox(1).unmarked(1);
    lead.value(1).resume_own().build()
}

pub fn worker(steering: Option<u8>) -> turn::Assembly {
    turn::lanes::FleetWorker::builder().maybe_steering(steering).trace().value(1).build()
}

/// Adds a line to a file, and says how many it has now.
pub fn count(path: &str) -> usize {
    let before = std::fs::read_to_string(path).unwrap_or_default();
    std::fs::write(path, before.clone() + "ran\n").unwrap();
    before.lines().count() + 1
}
"#;

/// Prints what a worker holds. Or it lingers, with a lock that shows that it is alive.
const PROGRAM: &str = r#"
fn main() {
    if std::env::args().any(|argument| argument == "linger") {
        let file = std::fs::File::create("alive").unwrap();
        file.lock().unwrap();
        std::fs::write("lingering", "").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(600));
    }
    print!("{}", engine::worker(Some(1)).names().join(" "));
}
"#;

pub(super) struct Engine(pub(super) Workspace);

impl Engine {
    /// All engines share a target folder, so each needs a name of its own.
    pub(super) fn new(name: &str, suite: &str) -> Self {
        Self::with_manifest(name, "", suite)
    }

    pub(super) fn with_manifest(name: &str, more: &str, suite: &str) -> Self {
        let library = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n\
             [lib]\nname = 'engine'\n[[bin]]\nname = 'program'\npath = 'src/main.rs'\ntest = false\n\
             [dependencies]\nrenamed = {{ package = 'lane-types', path = '{}' }}\n\
             [profile.dev]\ndebug = false\nincremental = false\n{more}",
            library.display()
        );
        let workspace = Workspace::new(&[
            ("Cargo.toml", &manifest),
            ("src/lib.rs", LIBRARY),
            ("src/main.rs", PROGRAM),
            ("tests/suite.rs", suite),
        ]);
        let versions = std::fs::read(library.join("../Cargo.lock")).unwrap();
        workspace.write("Cargo.lock", versions);
        Self(workspace)
    }

    /// A program that may run cargo here.
    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // `ui-tests` builds the library there too.
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates/target");
        command.env("CARGO_TARGET_DIR", target);
        command.env("CARGO_NET_OFFLINE", "true");
        command.current_dir(self.0.path());
        command
    }

    pub(super) fn witnesses(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_cargo-lanes"));
        command.arg("witnesses").args(arguments.split_whitespace());
        command
    }

    pub(super) fn run(&self, arguments: &str) -> Run {
        let output = self.witnesses(arguments).output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// A line for each cell of the JSON that was tried.
    pub(super) fn tried(&self, arguments: &str) -> String {
        let run = self.run(&format!("--format json {arguments}"));
        let document: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        let mut lines = String::new();
        for cell in document["cells"].as_array().unwrap() {
            let fields = ["matrix", "lane", "capability", "result", "test"];
            let words: Vec<_> = fields
                .iter()
                .filter_map(|&key| cell[key].as_str())
                .collect();
            if cell["result"] != "not_tried" {
                lines += &(words.join(" ") + "\n");
            }
        }
        lines
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.0.path().join(path).exists()
    }

    /// How often the suite has called `count` on this file.
    pub(super) fn count(&self, path: &str) -> usize {
        let text = std::fs::read_to_string(self.0.path().join(path));
        text.unwrap().lines().count()
    }
}
