//! Runs every folder under `cases`: those in `fail` must not compile, those in `pass` must run.
//!
//! A failing case opens with one `//~ words` line for each error that it must give, in order. The
//! words are part of our message, or rustc's error code. Those are checked on every compiler. The
//! `.stderr` snapshots are exact, so they are checked only on `SNAPSHOT_COMPILER`. To rewrite them,
//! run `TRYBUILD=overwrite cargo test -p ui-tests` on it.

mod page;
mod passing;
// One binary, so that these run while trybuild does. Tests start in the order of their names.
#[path = "../crates/main.rs"]
mod whole_crates;

use whole_crates::scratch;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const SNAPSHOT_COMPILER: &str = "rustc 1.95.";
/// Tells a second run of this binary which copy of the cases to write errors for.
const COPY: &str = "UI_TESTS_COPY";

#[test]
fn each_mistake_fails_for_its_own_reason() {
    if let Some(copy) = env::var_os(COPY) {
        return compile_fail(Path::new(&copy));
    }
    let cases = Path::new("cases");
    if has_snapshot_compiler() {
        compile_fail(cases);
        check_reasons(cases);
        check_wording(cases);
        page::check(failing_cases(cases));
    } else {
        let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cases");
        if copy.exists() {
            fs::remove_dir_all(&copy).unwrap();
        }
        record_errors(cases, &copy);
        check_reasons(&copy);
    }
}

fn has_snapshot_compiler() -> bool {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = Command::new(rustc)
        .arg("--version")
        .output()
        .unwrap()
        .stdout;
    version.starts_with(SNAPSHOT_COMPILER.as_bytes())
}

/// With no passing case beside them, trybuild runs `cargo check` rather than `cargo build`.
fn compile_fail(cases: &Path) {
    trybuild::TestCases::new().compile_fail(cases.join("*/fail/*.rs"));
}

/// trybuild hands errors over only by writing them, and is told to only by the environment.
fn record_errors(cases: &Path, copy: &Path) {
    for case in failing_cases(cases) {
        let target = copy.join(case.strip_prefix(cases).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(case, target).unwrap();
    }
    let run = Command::new(env::current_exe().unwrap())
        .args(["--exact", "each_mistake_fails_for_its_own_reason"])
        .env(COPY, copy)
        .env("TRYBUILD", "overwrite")
        .output()
        .unwrap();
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
}

fn check_reasons(cases: &Path) {
    let all = failing_cases(cases);
    assert!(!all.is_empty(), "no cases in {}", cases.display());
    let mut wrong = Vec::new();
    for case in all {
        let source = fs::read_to_string(&case).unwrap();
        let stderr = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let expected: Vec<_> = source
            .lines()
            .filter_map(|line| line.strip_prefix("//~ "))
            .collect();
        let errors: Vec<_> = stderr
            .lines()
            .filter(|line| line.starts_with("error"))
            .collect();
        let each_matches = errors
            .iter()
            .zip(&expected)
            .all(|(error, words)| error.contains(words));
        if errors.len() != expected.len() || !each_matches {
            wrong.push(format!(
                "{}\nexpected {expected:#?}\ngot {errors:#?}",
                case.display()
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn check_wording(cases: &Path) {
    for case in failing_cases(cases) {
        let stderr = fs::read_to_string(case.with_extension("stderr")).unwrap();
        // With rust-src installed, rustc would quote those lines too.
        assert!(
            !stderr.contains("$RUST"),
            "{} points into the standard library",
            case.display()
        );
        let is_at_a_site = stderr.contains("required by a bound in `LaneBuilder");
        assert!(
            !is_at_a_site || !stderr.contains("__private"),
            "{} shows our plumbing",
            case.display()
        );
    }
}

fn failing_cases(cases: &Path) -> Vec<PathBuf> {
    cases_of_kind(cases, "fail")
}

/// The programs in each guarantee's folder of this name.
fn cases_of_kind(cases: &Path, kind: &str) -> Vec<PathBuf> {
    let mut programs = Vec::new();
    for guarantee in fs::read_dir(cases).unwrap() {
        let folder = guarantee.unwrap().path().join(kind);
        if !folder.is_dir() {
            continue;
        }
        for file in fs::read_dir(folder).unwrap() {
            let file = file.unwrap().path();
            if file.extension().is_some_and(|extension| extension == "rs") {
                programs.push(file);
            }
        }
    }
    programs
}
