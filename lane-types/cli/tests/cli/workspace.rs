//! A folder of source files, and the command run on it.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Workspace(TempDir);

/// What one run printed, and its exit status.
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Workspace {
    /// Takes each file's path and text.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let workspace = Self(TempDir::new().unwrap());
        for (path, text) in files {
            workspace.write(path, text);
        }
        workspace
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Runs the command in this folder.
    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_cargo-lanes"))
            .args(arguments)
            .current_dir(self.path())
            .output()
            .unwrap();
        Run {
            status: output.status.code().expect("a signal ended the command"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Declares `Loop` and what it needs, for the tests whose subject is its sites.
pub(crate) const LOOP: &str = "
#[derive(Clone, Default)]
pub struct Loop { pub hooks: Option<Hooks>, pub web: bool }
fn run(turn: Loop) {}
";

pub(crate) const MANIFEST: &str = "[package]\nname = \"engine\"\nedition = \"2024\"\n";

impl Workspace {
    /// A package whose library is `source`.
    pub(crate) fn of(source: &str) -> Self {
        Self::new(&[("Cargo.toml", MANIFEST), ("src/lib.rs", source)])
    }

    /// What a run that must succeed prints.
    pub(crate) fn output(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!((run.status, &*run.stderr), (0, ""));
        run.stdout
    }

    pub(crate) fn json(&self, arguments: &[&str]) -> Value {
        let output = self.output(&[arguments, &["--format", "json"]].concat());
        let document: Value = serde_json::from_str(&output).unwrap();
        assert_eq!(document["version"], 1);
        document
    }

    /// A survey in short: a line for each site, and one for each entry of `unread`.
    pub(crate) fn table(&self, name: &str) -> String {
        summary(&self.json(&["survey", name]))
    }
}

pub(crate) fn summary(survey: &Value) -> String {
    let mut lines = Vec::new();
    for site in entries(&survey["sites"]) {
        let cells = site["cells"].as_object().unwrap().iter();
        let mut cells: Vec<String> = cells
            .map(|(field, cell)| format!("{field}={}", text(&cell["is"])))
            .collect();
        cells.sort();
        lines.push(format!(
            "{}: {}\n",
            text(&site["function"]),
            cells.join(" ")
        ));
    }
    for unread in entries(&survey["unread"]) {
        lines.push(format!(
            "{}:{}: {}\n",
            text(&unread["file"]),
            unread["line"],
            text(&unread["reason"])
        ));
    }
    lines.concat()
}

pub(crate) fn entries(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

pub(crate) fn text(string: &Value) -> &str {
    string.as_str().unwrap()
}
