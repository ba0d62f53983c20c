//! What a rerun must not harm, and what must not pass for a need.

use std::fs::{self, File};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use expect_test::expect;

use super::engine::Engine;

/// Without `steering` it starts a program that stays, and then waits for ever.
const HANGS: &str = r#"
    #[test] fn hangs() {
        if engine::worker(Some(1)).steering.is_none() {
            let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_program"));
            program.arg("linger").status().unwrap();
        }
    }"#;

#[test]
fn a_restriction_is_emptied_only_on_request_and_its_damage_is_no_need() {
    let suite = r#"
        #[test] fn keeps_the_file() {
            if engine::lead().sandbox.is_none() {
                let _ = std::fs::remove_file("precious.txt");
            }
            assert!(std::path::Path::new("precious.txt").exists());
        }
        #[test] fn is_confined() { assert!(engine::lead().sandbox.is_none() || engine::lead().unmarked.is_some()); }"#;
    let engine = Engine::new("damage", suite);
    engine.0.write("precious.txt", "");
    engine.tried("--lane lead");
    assert!(engine.has("precious.txt"));

    let run = engine.run("--lane lead --restrictions");
    assert!(!engine.has("precious.txt"));
    expect![[r"
        turn, lane lead
          steering  not needed
          trace     not needed
          sandbox   not needed
          unmarked  needed by `is_confined` in suite
          resume    not needed

        warning: `keeps_the_file` in suite failed without `sandbox` on lane `lead`, and then with every cell too. Either it is flaky or a rerun did damage, so from there on it counted for nothing.

        5 cells: 1 needed, 4 not needed, 0 never held, 0 not tried.
        Not needed: the tests pass without the cell. Write one that fails without it, or decline the cell.
    "]].assert_eq(&run.stdout);
}

#[test]
fn a_flaky_test_needs_nothing() {
    let suite = r#"
        #[test] fn every_other_time() { engine::worker(Some(1)); assert!(engine::count("a") % 2 == 1); }
        #[test] fn only_once() { engine::worker(Some(1)); assert!(engine::count("b") != 2); }
        #[test] fn from_then_on() { engine::worker(Some(1)); assert!(engine::count("c") == 1); }"#;
    let engine = Engine::new("flaky", suite);
    expect![[r"
        turn fleet_worker steering not_needed
        turn fleet_worker trace not_needed
    "]]
    .assert_eq(&engine.tried("--lane fleet_worker"));
}

#[test]
fn a_hang_is_a_failure_and_leaves_nothing_running() {
    let engine = Engine::new("hang", HANGS);
    expect![[r"
        turn fleet_worker steering needed hangs
        turn fleet_worker trace not_needed
    "]]
    .assert_eq(&engine.tried("--lane fleet_worker"));
    assert_program_ends(&engine);
}

#[test]
fn a_crash_is_blamed_on_the_test_that_crashes() {
    let suite = r"
        #[test] fn a() { engine::worker(None); }
        #[test] fn b() { engine::worker(None); }
        #[test] fn c() { if !engine::worker(None).trace { std::process::exit(3); } }";
    expect![[r"
        turn fleet_worker steering never_held
        turn fleet_worker trace needed c
    "]]
    .assert_eq(&Engine::new("crash", suite).tried("--lane fleet_worker"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_stops_the_tests_and_what_they_started() {
    use rustix::process::{Pid, Signal, kill_process};

    // It lingers in the first run, which has no time limit.
    let engine = Engine::new("interrupt", &HANGS.replace("is_none", "is_some"));
    let mut command = engine.witnesses("");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    while !engine.has("lingering") {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(1), vec![]));
    assert!(stderr.contains("error: interrupted"), "{stderr}");
    assert_program_ends(&engine);
}

#[test]
fn an_ordinary_build_keeps_its_cells_and_its_cache() {
    // The ordinary programs get all that a rerun has: its environment, and the file with the choice.
    let suite = r#"
        #[test] fn starts_ordinary_programs() {
            if engine::worker(Some(1)).steering.is_none() {
                engine::count("emptied");
            }
            for program in ["./debug", "./release"] {
                let held = std::process::Command::new(program).output().unwrap().stdout;
                assert_eq!(held, b"steering trace client");
            }
        }"#;
    let engine = Engine::new("ordinary", suite);
    let build = |profile: &str| {
        let mut cargo = engine.command(env!("CARGO"));
        cargo.args(["build", "--message-format=json", "--profile", profile]);
        let messages = String::from_utf8(cargo.output().unwrap().stdout).unwrap();
        let program = messages.lines().nth_back(1).unwrap();
        serde_json::from_str::<serde_json::Value>(program).unwrap()
    };
    for (profile, name) in [("dev", "debug"), ("release", "release")] {
        let artifact = build(profile);
        let program = artifact["executable"].as_str().unwrap();
        fs::copy(program, engine.0.path().join(name)).unwrap();
    }
    let manifest = fs::read(engine.0.path().join("Cargo.toml")).unwrap();

    expect![[r"
        turn fleet_worker steering not_needed
        turn fleet_worker trace not_needed
    "]]
    .assert_eq(&engine.tried("--lane fleet_worker"));
    assert_eq!(engine.count("emptied"), 1);
    assert_eq!(build("dev")["fresh"], true);
    assert_eq!(
        fs::read(engine.0.path().join("Cargo.toml")).unwrap(),
        manifest
    );
}

/// The lingering program holds a lock for as long as it lives.
fn assert_program_ends(engine: &Engine) {
    let alive = File::open(engine.0.path().join("alive")).unwrap();
    let began = Instant::now();
    while alive.try_lock().is_err() {
        assert!(began.elapsed() < Duration::from_secs(60), "it still runs");
        thread::sleep(Duration::from_millis(20));
    }
}
