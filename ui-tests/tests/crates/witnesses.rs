//! A witness is run again without each of its cells, and must fail.

use std::process::Command;

use crate::scratch::{TOKIO, Workspace};

const ENGINE: &str = include_str!("../../crates/witnessed/engine.rs");
const MAIN: &str = include_str!("../../crates/witnessed/main.rs");
const SOUND: &str = include_str!("../../crates/witnessed/sound.rs");
const HOLLOW: &str = include_str!("../../crates/witnessed/hollow.rs");
const MISLEADING: &str = include_str!("../../crates/witnessed/misleading.rs");

const TEST_FRAMEWORKS: &str = "[dev-dependencies]
rstest = { version = '*', default-features = false }
test-case = '*'";

/// Each test has a package of its own, since tests run side by side and share a target folder.
fn engine(name: &str, manifest: &str, tests: &str) -> Workspace {
    let mut workspace = Workspace::new(name);
    let manifest = format!("{manifest}\n[lib]\nname = 'engine'\ndoctest = false\n");
    let files = [
        ("src/lib.rs", ENGINE),
        ("src/main.rs", MAIN),
        ("tests/all.rs", tests),
        ("precious.txt", ""),
    ];
    workspace.package(name, "2024", &manifest, &files);
    workspace
}

#[test]
#[ignore = "builds three test frameworks, which is slow: run `.ci/run tests`"]
fn sound_witnesses_pass_in_silence_whatever_runs_them() {
    let workspace = engine("sound", &format!("{TEST_FRAMEWORKS}\n{TOKIO}"), SOUND);
    let printed = workspace.succeeds("test --test all -- --nocapture");
    // Four witnesses, two of which have two cases, and one more test for each witness.
    assert!(
        printed.contains("10 passed; 0 failed; 0 ignored"),
        "{printed}"
    );
    assert!(
        !printed.contains("panicked") && !printed.contains("warning"),
        "{printed}"
    );
    assert_eq!(printed.matches("a case ran").count(), 4, "{printed}");
    #[cfg(unix)]
    assert_ends(&workspace.target().join("../sound/sound/alive"));

    if workspace.cargo("nextest --version").status.success() {
        let printed = workspace.succeeds("nextest run --test all");
        assert!(printed.contains("10 passed"), "{printed}");
    }
}

/// The program that a hanging witness starts holds a lock on this file for as long as it lives.
#[cfg(unix)]
fn assert_ends(alive: &std::path::Path) {
    use std::time::{Duration, Instant};

    let alive = std::fs::File::open(alive).unwrap();
    let began = Instant::now();
    while alive.try_lock().is_err() {
        assert!(began.elapsed() < Duration::from_secs(60), "it still runs");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn damage_is_no_witness_and_a_spawned_program_is_not_said_to_lack_a_cell() {
    let printed = engine("misleading", "", MISLEADING).fails("test --test all");
    for finding in [
        "this test failed without `sandbox` on lane `Lead`, but now fails with every cell too",
        "this test's own process never holds `gate` on lane `Lead`, so nothing was emptied",
    ] {
        assert!(printed.contains(finding), "{printed}");
    }
    assert!(!printed.contains("passes without"), "{printed}");
}

#[test]
fn a_witness_that_passes_without_a_cell_fails_the_suite() {
    let workspace = engine("hollow", "", HOLLOW);
    let mut runners = vec!["test --test all"];
    if workspace.cargo("nextest --version").status.success() {
        runners.push("nextest run --test all --no-fail-fast");
    }
    for runner in runners {
        let printed = workspace.fails(runner);
        let findings = printed
            .lines()
            .filter_map(|line| line.trim().strip_prefix("this test passes without "));
        let mut findings: Vec<_> = findings.collect();
        findings.sort_unstable();
        findings.dedup();
        let expected = [
            "`gate` on lane `Fork`",
            "`resume` on lane `Fork`",
            "`web` on lane `Lead`",
        ];
        assert_eq!(
            findings,
            expected.map(|cell| format!("{cell}, so it does not witness it")),
            "{printed}"
        );
        assert!(
            printed.contains("`is_broken` fails when it runs alone with no cell emptied"),
            "{printed}"
        );
    }
}

#[test]
fn nothing_but_a_debug_test_binary_loses_a_cell() {
    let workspace = engine("untouched", "", HOLLOW);
    let added = "_checks_too_little_fails_without_lead_gate_and_3_more";
    let with_rerun = |mut command: Command| {
        let output = command
            .env("LANE_TYPES_RERUN", format!("{added} empty 0"))
            .output()
            .unwrap();
        (
            output.status.success(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    // The same variable does empty `gate` in a debug test binary.
    let tests = "test --test all checks_too_little";
    assert!(!with_rerun(workspace.command(&format!("{tests} -- --test-threads=1"))).0);

    assert_eq!(
        with_rerun(workspace.command("run")),
        (true, "[\"gate\", \"web\"]\n".to_owned())
    );
    let (passed, printed) =
        with_rerun(workspace.command(&format!("{tests} --release -- --test-threads=1")));
    assert!(
        passed
            && printed
                .contains("ignored, a cell can be emptied only in a build with debug assertions"),
        "{printed}"
    );
    let (passed, printed) =
        with_rerun(workspace.command(&format!("{tests} --release -- --include-ignored")));
    assert!(
        !passed && printed.contains("2 passed") && printed.contains("no cell can be emptied"),
        "{printed}"
    );
}

/// Outside a test build rustc removes a `#[test]` function, so trybuild cannot show these.
#[test]
fn a_witness_that_would_not_run_fails_the_test_build() {
    let witness =
        "#[renamed::witness(engine::turn, Lead(gate, web, resume), Fork(gate, web, resume))]";
    let never_runs = "a test inside a function never runs";
    for (test, message) in [
        (
            format!("#[test] {witness} fn swapped() {{}}"),
            "`#[witness]` goes above `#[test]`",
        ),
        (
            format!("fn _outer() {{ {witness} #[test] fn _nested() {{}} }}"),
            never_runs,
        ),
        (
            format!("fn _outer() {{ mod inner {{ {witness} #[test] fn nested() {{}} }} }}"),
            never_runs,
        ),
    ] {
        let tests = format!("renamed::require_witnesses!(engine::turn);\n{test}");
        let errors = engine("misplaced", "", &tests).fails("test --test all --no-run");
        assert!(
            errors.contains(message) && errors.contains("1 previous error"),
            "{errors}"
        );
    }
}
