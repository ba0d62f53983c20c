//! The example engine's `doctor` command, on the checked-in samples.

use std::process::Command;

use expect_test::expect;
use serde_json::{Value, json};

fn command(args: &str) -> Command {
    let samples = "/../lane-types/examples/engine/samples/plugins";
    let mut engine = crate::engine();
    engine.current_dir(env!("CARGO_MANIFEST_DIR").to_owned() + samples);
    engine.arg("doctor").args(args.split_whitespace());
    engine
}

/// The exit status and the output.
fn doctor(args: &str) -> (i32, String) {
    let output = command(args).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn it_shows_what_each_lane_is_granted() {
    let (status, text) =
        doctor("--policy operator.toml --policy project.toml nightly.toml acme.toml");
    assert_eq!(status, 0);
    expect![[r#"
        acme.review (plugin acme, resume parent)
          requested      steering, hooks, hook_approvals, bus
          granted        bus
          withheld       steering, refused by project.toml: not in the lane's `allow` list
          withheld       hooks, refused by project.toml: not in the lane's `allow` list
          withheld       hook_approvals, refused by project.toml: it requires `hooks`, which was withheld
          declined       gate, calibration, outcomes, fallback, requery, halt, completion_gate, budget, approval, web, sandbox
          participation  steering requested, observer granted

        nightly.sweep (plugin nightly, resume redispatch)
          requested      gate, budget
          granted        budget
          withheld       gate, refused by operator.toml: not in the plugin's `allow` list
          declined       steering, hooks, hook_approvals, bus
          defaulted      calibration, outcomes, fallback, requery, halt, completion_gate, approval, web, sandbox
          participation  none requested, none granted

        2 plugin lanes checked at load, not by the compiler: 4 withheld, 9 defaulted, 0 warnings, 0 errors
    "#]].assert_eq(&text);
}

#[test]
fn json_has_the_lanes_that_loaded_and_every_error() {
    let (status, text) = doctor("--json --policy operator.toml broken.toml ./acme.toml");
    assert_eq!(status, 1);
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(report["lanes"].as_array().unwrap().len(), 1);
    assert_eq!(report["lanes"][0]["plugin"], "acme");
    let granted = json!(["steering", "hooks", "hook_approvals", "bus"]);
    assert_eq!(report["lanes"][0]["granted"], granted);
    let errors = report["errors"].as_array().unwrap().iter();
    let places: Value = errors.map(|it| json!([it["line"], it["column"]])).collect();
    assert_eq!(places, json!([[3, 15], [8, 17], [8, 28], [10, 22]]));
}

#[test]
fn exit_status() {
    for (args, lenient, strict) in [
        ("--policy operator.toml acme.toml", 0, 0),
        (
            "--policy operator.toml --policy project.toml acme.toml",
            0,
            1,
        ),
        ("--policy operator.toml nightly.toml", 0, 1),
        ("acme.toml", 0, 1),
        ("broken.toml", 1, 1),
        ("missing.toml", 1, 1),
        (".", 1, 1),
        ("--policy missing.toml acme.toml", 1, 1),
        ("--policy acme.toml acme.toml", 1, 1),
        ("--policy operator.toml", 2, 2),
    ] {
        assert_eq!(doctor(args).0, lenient, "{args}");
        assert_eq!(
            doctor(&format!("--strict {args}")).0,
            strict,
            "--strict {args}"
        );
    }
}
