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
          requested      steering, hook_approvals, bus
          granted        hook_approvals, bus
          withheld       steering, refused by project.toml: not in the lane's `allow` list
          kept           gate, hooks, budget, approval, sandbox
          declined       calibration, outcomes, fallback, requery, halt, completion_gate, web
          participation  steering requested, steering granted

        nightly.sweep (plugin nightly, resume redispatch)
          requested      fallback, halt
          granted        fallback
          withheld       halt, refused by operator.toml: not in the plugin's `allow` list
          kept           gate, hooks, budget, approval, sandbox
          declined       steering, hook_approvals, bus
          defaulted      calibration, outcomes, requery, completion_gate, web
          participation  arbiter requested, steering granted

        Every lane keeps the shared fields: first_model

        2 plugin lanes checked at load, not by the compiler: 2 withheld, 5 defaulted, 0 warnings, 0 errors
    "#]].assert_eq(&text);
}

#[test]
fn json_has_the_lanes_that_loaded_and_every_error() {
    let (status, text) = doctor("--json --policy operator.toml broken.toml ./acme.toml");
    assert_eq!(status, 1);
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(report["lanes"].as_array().unwrap().len(), 1);
    assert_eq!(report["lanes"][0]["plugin"], "acme");
    let granted = json!(["steering", "hook_approvals", "bus"]);
    assert_eq!(report["lanes"][0]["granted"], granted);
    let errors = report["errors"].as_array().unwrap().iter();
    let places: Value = errors.map(|it| json!([it["line"], it["column"]])).collect();
    assert_eq!(places, json!([[3, 15], [8, 17], [8, 28], [10, 22]]));
}

/// The first release's samples, which name what are now restrictions. Never regenerate them.
#[test]
fn files_of_version_1_still_load() {
    let output =
        command("--json --policy operator.toml --policy project.toml acme.toml nightly.toml")
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/it/plugins/version-1"))
            .output()
            .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["errors"]),
        (Some(0), &json!([]))
    );
    assert_eq!(
        report["lanes"][0]["granted"],
        json!(["hook_approvals", "bus"])
    );
    for lane in 0..2 {
        let kept = report["lanes"][lane]["kept"].as_array().unwrap();
        assert!(kept.contains(&json!("gate")) && kept.contains(&json!("budget")));
    }
}

#[test]
fn strict_passes_only_if_every_entry_matches() {
    let policy = tempfile::NamedTempFile::new().unwrap();
    let status = |more: &str| {
        let text = format!("plugins.acme.allow = ['bus', 'steering', 'hook_approvals']\n{more}");
        std::fs::write(&policy, text).unwrap();
        let output = command("--strict acme.toml --policy")
            .arg(policy.path())
            .output();
        output.unwrap().status.code().unwrap()
    };
    assert_eq!(status(""), 0);
    assert_eq!(status("lanes.custom.'acme.reveiw'.allow = []"), 1);
    assert_eq!(status("lanes.custom.elsewhere.allow = []"), 1);
}

#[test]
fn exit_status() {
    for (args, lenient, strict) in [
        (
            "--policy operator.toml --policy project.toml acme.toml",
            0,
            1,
        ),
        ("--policy operator.toml nightly.toml", 0, 1),
        ("--policy operator.toml acme.toml", 0, 1),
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
