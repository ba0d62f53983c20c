//! The staleness check and the cap on deferrals.

use std::{env, fs, path::Path, process::Command};

use lane_types::report::{Report, assert_current};
use tempfile::tempdir;

use super::declared::{after, before};

const FILE: &str = "docs/matrix.md";

fn current() -> String {
    Report::new(&before::MATRIX).markdown()
}

#[test]
#[ignore = "the other tests run it, each in a folder and an environment of its own"]
fn a_users_test() {
    assert_current(FILE, &current());
}

/// Runs the user's test in `folder`. The error is what it printed as it failed.
fn run(folder: &Path, update: Option<&str>) -> Result<(), String> {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--exact", "report::check::a_users_test"])
        .current_dir(folder)
        .env_remove("LANE_TYPES_UPDATE")
        .envs(update.map(|value| ("LANE_TYPES_UPDATE", value)))
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(printed.contains("running 1 test"), "{printed}");
    output.status.success().then_some(()).ok_or(printed)
}

/// Runs it on a file that holds `saved`, and also gives what the file holds afterwards.
fn run_on(saved: &str, update: Option<&str>) -> (Result<(), String>, String) {
    let folder = tempdir().unwrap();
    let file = folder.path().join(FILE);
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, saved).unwrap();
    (
        run(folder.path(), update),
        fs::read_to_string(file).unwrap(),
    )
}

#[test]
fn a_current_file_passes_however_it_was_checked_out_and_is_left_alone() {
    let crlf = current().replace('\n', "\r\n");
    let trimmed = current().trim_end().to_owned();
    for saved in [current(), format!("\u{feff}{crlf}"), crlf, trimmed] {
        for update in [None, Some("1")] {
            assert_eq!(run_on(&saved, update), (Ok(()), saved.clone()));
        }
    }
}

#[test]
fn a_stale_file_fails_with_only_the_lines_that_differ() {
    let stale = current().replace("nobody is watching", "\u{1b}[2J");
    let stale = stale.replace('\n', "\r\n");
    for update in [None, Some(""), Some("0")] {
        let (outcome, saved) = run_on(&stale, update);
        let message = outcome.unwrap_err();
        let changed = message
            .lines()
            .filter(|line| line.starts_with("-- ") || line.starts_with("+- "));
        let reasons: Vec<_> = changed
            .filter_map(|line| line.rsplit(": ").next())
            .collect();
        assert_eq!(reasons, ["\\u{1b}[2J", "nobody is watching"]);
        assert!(message.contains("matrix.md no longer matches the declaration"));
        assert!(message.contains("run this test with LANE_TYPES_UPDATE=1"));
        assert!(
            message.contains(&format!("panicked at {}", file!())),
            "{message}"
        );
        assert_eq!(saved, stale);
    }
}

#[test]
fn a_long_diff_is_cut_short() {
    let message = run_on(&"line\n".repeat(1000), None).0.unwrap_err();
    assert!(message.contains(" more lines\n") && !message.contains(&"-line\n".repeat(100)));
}

#[test]
fn the_variable_rewrites_a_stale_file() {
    let stale = Report::new(&after::MATRIX).markdown();
    assert_eq!(run_on(&stale, Some("1")), (Ok(()), current()));
}

#[test]
fn a_missing_file_fails_until_the_variable_writes_it() {
    let folder = tempdir().unwrap();
    let message = run(folder.path(), None).unwrap_err();
    assert!(message.contains("matrix.md does not exist"), "{message}");
    assert_eq!(run(folder.path(), Some("1")), Ok(()));
    assert_eq!(run(folder.path(), None), Ok(()));
}

#[test]
fn an_unreadable_file_is_not_taken_for_a_missing_one() {
    let folder = tempdir().unwrap();
    fs::create_dir_all(folder.path().join(FILE)).unwrap();
    let message = run(folder.path(), Some("1")).unwrap_err();
    assert!(message.contains("matrix.md cannot be read: "), "{message}");
}

#[test]
#[should_panic = "the matrix has 3 deferrals, and its cap is 2:
  lead × halt: ENG-12, waiting on a way to say why
  fork × resume handle: #7, waiting on a frame store
  fork × halt: ENG-12, waiting on the lead's halt
Build or decline 1 of them."]
fn the_cap_counts_cells_and_resume_handles() {
    let report = Report::new(&before::MATRIX);
    report.assert_deferrals_at_most(3);
    report.assert_deferrals_at_most(2);
}
