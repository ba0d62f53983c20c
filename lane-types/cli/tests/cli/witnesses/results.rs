//! Which test needs which cell.

use expect_test::expect;

use super::engine::Engine;

#[test]
fn each_cell_gets_a_result_and_a_baseline_allows_the_known_gaps() {
    let suite = "
        #[test] fn steers() { assert!(engine::lead().steering.is_some()); }
        #[test] fn resumes() { assert!(engine::lead().resume().is_some()); }
        #[test] fn works() { assert!(engine::worker(None).trace); }";
    let engine = Engine::new("results", suite);
    let run = engine.run("");
    assert_eq!(run.status, 1, "{}", run.stderr);
    for progress in ["Running 3 tests with every cell", "lead steering: needed"] {
        assert!(run.stderr.contains(progress), "{}", run.stderr);
    }
    expect![[r"
        turn, lane lead
          steering  needed by `steers` in suite
          trace     not needed
          sandbox   not tried
          unmarked  not tried
          resume    needed by `resumes` in suite

        turn, lane fleet_worker
          steering  never held
          trace     needed by `works` in suite

        7 cells: 3 needed, 1 not needed, 1 never held, 2 not tried.
        Not needed: the tests pass without the cell. Write one that fails without it, or decline the cell.
        Never held: no test assembles the lane with the cell. Write one that does.
        Not tried: the field is a restriction, or is unmarked. If no test can do damage without it, pass `--restrictions`.
    "]].assert_eq(&run.stdout);
    assert!(run.stderr.contains("  2/5 lead trace: not needed\n"));
    assert!(!run.stderr.contains("lane-types matrix"), "{}", run.stderr);

    let earlier = engine.run("--format json");
    assert!(!earlier.stderr.contains("Compiling"), "{}", earlier.stderr);
    let as_saved_on_windows = format!("\u{feff}{}", earlier.stdout.replace('\n', "\r\n"));
    engine.0.write("baseline.json", as_saved_on_windows);
    let allowed = engine.run("--baseline baseline.json");
    assert_eq!(allowed.status, 0, "{}", allowed.stderr);
    assert!(
        allowed
            .stdout
            .contains("never held, which the baseline allows")
    );

    // One cell was needed in the baseline, and the others were not tried.
    for call in ["-- -- --skip steers", "--restrictions"] {
        let run = engine.run(&format!("--baseline baseline.json {call}"));
        assert_eq!((run.status, run.stdout.is_empty()), (1, false), "{call}");
    }
}

#[test]
fn an_assembly_is_traced_through_threads_statics_and_spawned_programs() {
    let suite = r#"
        use std::{process::Command, sync::LazyLock};
        static LEAD: LazyLock<engine::turn::Assembly> = LazyLock::new(engine::lead);

        fn holds(program: &mut Command, name: &str) -> bool {
            String::from_utf8(program.output().unwrap().stdout).unwrap().contains(name)
        }
        fn program() -> Command { Command::new(env!("CARGO_BIN_EXE_program")) }

        #[test] fn a_first_user() { assert_eq!(LEAD.value, 1); }
        #[test] fn a_second_user() { assert!(LEAD.trace); }
        #[test] fn on_a_thread() {
            assert!(std::thread::spawn(engine::lead).join().unwrap().steering.is_some());
        }
        #[test] fn spawned() { assert!(holds(&mut program(), "steering")); }
        #[test] fn spawned_bare() { assert!(holds(program().env_clear(), "trace")); }"#;
    expect![[r"
        turn lead steering needed on_a_thread
        turn lead trace needed a_second_user
        turn lead resume not_needed
        turn fleet_worker steering needed spawned
        turn fleet_worker trace needed spawned_bare
    "]]
    .assert_eq(&Engine::new("traced", suite).tried(""));
}

#[test]
fn only_tests_that_hold_a_cell_are_rerun_and_only_until_one_fails() {
    let suite = r#"
        fn needs_both(name: &str) {
            engine::count(name);
            assert_eq!(engine::worker(Some(1)).names(), ["steering", "trace", "client"]);
        }
        #[test] fn first() { needs_both("first"); }
        #[test] fn second() { needs_both("second"); }
        #[test] fn other_lane() { engine::count("other_lane"); engine::lead(); }
        #[test] #[ignore] fn ignored() { panic!(); }"#;
    let engine = Engine::new("rerun", suite);
    assert_eq!(engine.run("--lane fleet_worker").status, 0);
    // For each cell: twice without it, and once more with it.
    assert_eq!(engine.count("first"), 1 + 2 * 3);
    assert_eq!((engine.count("second"), engine.count("other_lane")), (1, 1));
}

#[test]
fn tests_run_as_cargo_would_run_them() {
    let suite = r#"
        #[cfg(all(feature = "server", from_build_script))]
        #[test] #[should_panic] fn in_its_setting() {
            let is_set_up = std::env::var("FROM_CONFIG").is_ok()
                && std::env::var("CARGO_PKG_NAME").unwrap() == "setting"
                && std::path::Path::new("Cargo.toml").exists();
            assert!(!is_set_up || engine::worker(Some(1)).steering.is_none());
        }"#;
    let manifest = "[features]\nserver = []\n[[test]]\nname = 'own_harness'\nharness = false";
    let engine = Engine::with_manifest("setting", manifest, suite);
    let own_harness = "fn main() { assert!(engine::worker(None).trace); }";
    engine.0.write("tests/own_harness.rs", own_harness);
    let script = r#"fn main() { println!("cargo::rustc-cfg=from_build_script"); }"#;
    engine.0.write("build.rs", script);
    engine
        .0
        .write(".cargo/config.toml", "[env]\nFROM_CONFIG = '1'");
    expect![[r"
        turn fleet_worker steering needed in_its_setting
        turn fleet_worker trace needed own_harness
    "]]
    .assert_eq(&engine.tried("--lane fleet_worker -- --features server -q"));
}

#[test]
fn matrices_of_one_name_stay_apart_and_one_that_nothing_assembles_is_listed() {
    let suite = "
        #[renamed::lane_matrix(crate = renamed, witnesses)]
        mod turn {
            #[capabilities]
            pub struct Capabilities { #[capability(power)] pub trace: bool }
            #[lanes]
            pub enum Lane {
                #[resume(Own)] #[bound(trace)] Lead,
            }
        }
        #[renamed::lane_matrix(crate = renamed)]
        mod idle {
            #[capabilities]
            pub struct Capabilities { #[capability(power)] pub resume: bool }
            #[lanes]
            pub enum Lane {
                #[resume(Own)] #[bound(resume)] Lead,
            }
        }
        renamed::require_witnesses!(turn, except(Lead(resume)));

        #[renamed::witness(turn, Lead(trace))]
        #[test] fn marked() { assert!(turn::lanes::Lead::builder().trace().resume_own().build().trace); }";
    expect![[r"
        idle lead r#resume never_held
        idle lead resume never_held
        turn (src/lib.rs) lead steering never_held
        turn (src/lib.rs) lead trace never_held
        turn (src/lib.rs) lead resume never_held
        turn (tests/suite.rs) lead trace needed marked
        turn (tests/suite.rs) lead resume not_needed
    "]]
    .assert_eq(&Engine::new("namesakes", suite).tried("--lane lead"));
}
