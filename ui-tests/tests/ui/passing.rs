//! The same programs run without their mistakes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cases_of_kind;
use crate::scratch::Workspace;

/// The cases of witnesses, which must each be the root of a crate, and then the others.
fn passing_cases() -> (Vec<PathBuf>, Vec<PathBuf>) {
    cases_of_kind(Path::new("cases"), "pass")
        .into_iter()
        .partition(|case| case.starts_with("cases/witnesses"))
}

#[test]
fn each_mended_program_runs() {
    let run = Command::new(env!("CARGO_BIN_EXE_mended")).output().unwrap();
    let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert!(run.status.success(), "{printed}");

    let (_, cases) = passing_cases();
    assert!(!cases.is_empty());
    for case in cases {
        assert!(
            printed.lines().any(|line| Path::new(line) == case),
            "add {} to the list in cases/mended.rs",
            case.display()
        );
    }
}

#[test]
fn each_mended_witness_builds() {
    let (cases, _) = passing_cases();
    assert!(!cases.is_empty());
    let mut programs = Vec::new();
    for case in cases {
        let path = format!("src/bin/{}", case.file_name().unwrap().display());
        let source = fs::read_to_string(case).unwrap() + "extern crate renamed as lane_types;";
        programs.push((path, source));
    }
    let mut files = Vec::new();
    for (path, source) in &programs {
        files.push((path.as_str(), source.as_str()));
    }
    let mut workspace = Workspace::new("mended");
    workspace.package("mended", "2024", "", &files);
    workspace.succeeds("build");
}
