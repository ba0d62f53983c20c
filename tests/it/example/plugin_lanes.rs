//! `run` on a plugin's lane.

use std::fs;

use super::{Ran, Store, ran};

const SAMPLES: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../lane-types/examples/engine/samples/plugins"
);

fn among_samples(store: &Store, words: &str) -> Ran {
    ran(store.command(words).current_dir(SAMPLES))
}

#[test]
fn a_plugin_lane_holds_its_restrictions_and_what_was_granted_and_offered() {
    let store = Store::new();
    let run = among_samples(
        &store,
        "run acme.review --plugin acme.toml --policy operator.toml",
    );
    let held = "acme.review held gate, steering, hooks, hook_approvals, budget, sandbox";
    assert_eq!(run.out, format!("{held}\nattempt 1, 3 steps, completed\n"));
    assert!(
        run.err
            .contains("note: bus is granted, but the host lacks it or what it requires"),
        "{run:?}"
    );
    assert_eq!(
        (run.status, &store.json()[0]["lane"]),
        (Some(0), &"acme.review".into())
    );
}

#[test]
fn without_a_policy_it_runs_with_no_power_and_says_why() {
    let run = among_samples(&Store::new(), "run Nightly.Sweep --plugin nightly.toml");
    assert!(
        run.out
            .starts_with("nightly.sweep held gate, hooks, budget, sandbox\n"),
        "{run:?}"
    );
    assert!(run.err.contains("note: fallback was refused by"), "{run:?}");
}

#[test]
fn a_plugin_lane_that_resumes_itself_carries_on() {
    let store = Store::new();
    let manifest = "[lanes.custom.chat]\nresume = \"own\"\n";
    fs::write(store.0.path().join("chatty.toml"), manifest).unwrap();
    store.engine("run chat --plugin chatty.toml --end abort");
    store.engine("run chat --plugin chatty.toml");
    assert_eq!(store.attempts(), ["1 3 killed", "2 6 completed"]);
}

#[test]
fn a_broken_manifest_stops_no_other_plugin() {
    let words = "run acme.review --plugin broken.toml --plugin acme.toml --policy operator.toml";
    let run = among_samples(&Store::new(), words);
    assert!(
        run.out.starts_with("acme.review held gate, steering"),
        "{run:?}"
    );
    assert!(
        run.status == Some(0) && run.err.contains("broken.toml:"),
        "{run:?}"
    );
}

#[test]
fn nothing_runs_under_a_broken_policy_or_on_a_lane_that_did_not_load() {
    let store = Store::new();
    for (words, cause) in [
        ("run broken.lint --plugin broken.toml", "broken.toml:"),
        (
            "run acme.review --plugin acme.toml --policy absent.toml",
            "absent.toml",
        ),
        (
            "run acme.reveiw --plugin acme.toml",
            "the plugin lanes are [acme.review]",
        ),
    ] {
        let run = among_samples(&store, words);
        assert!(run.status == Some(1) && run.err.contains(cause), "{run:?}");
    }
    assert!(store.attempts().is_empty());
}
