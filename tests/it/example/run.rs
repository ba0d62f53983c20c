//! `run` on the builtin lanes.

#[cfg(unix)]
use std::process::Command;

use lane_types::durability::{FolderStore, Found, Records};
use serde_json::json;

use super::{FRAME_LANES, OWN_LANES, Store, ran};

#[test]
fn every_lane_commits_its_steps_and_ends_as_it_is_told() {
    for lane in [&OWN_LANES[..], &FRAME_LANES].concat() {
        for (flag, ending) in [
            ("", "completed"),
            (" --end fail", "failed"),
            (" --end stop", "stopped"),
            (" --end panic", "panicked"),
            (" --end abort", "killed"),
        ] {
            let store = Store::new();
            let run = store.engine(&format!("run {lane} --steps 4 --key a/b{flag}"));
            let row =
                json!({"key": "a/b", "lane": lane, "attempt": 1, "steps": 4, "ending": ending});
            let mut rows = store.json();
            let times = ["began_at", "committed_at", "ended_at"];
            let times = times.map(|it| rows[0].as_object_mut().unwrap().remove(it).unwrap());
            assert_eq!(
                times.map(|it| it.is_u64()),
                [true, true, ending != "killed"]
            );
            assert_eq!(rows, json!([row]));
            if ending != "killed" {
                assert_eq!(
                    run.status,
                    Some(i32::from(ending != "completed")),
                    "{run:?}"
                );
                assert!(
                    run.out.contains(&format!("attempt 1, 4 steps, {ending}")),
                    "{run:?}"
                );
            }
        }
    }
}

#[test]
fn an_own_lane_carries_on_until_it_completes() {
    for lane in OWN_LANES {
        let store = Store::new();
        for flags in ["40 --end abort", "2 --end fail", "0", "5"] {
            store.engine(&format!("run {lane} --steps {flags}"));
        }
        let expected = [
            "1 40 killed",
            "2 42 failed",
            "3 42 completed",
            "4 5 completed",
        ];
        assert_eq!(store.attempts(), expected, "{lane}");
    }
}

#[test]
fn any_other_lane_starts_fresh_and_tells_of_the_dead_attempt() {
    for lane in FRAME_LANES {
        let store = Store::new();
        store.engine(&format!("run {lane} --steps 40 --end abort"));
        let second = store.engine(&format!("run {lane}"));
        assert_eq!(second.err, "note: attempt 1 was killed after step 40\n");
        assert_eq!(store.attempts(), ["1 40 killed", "2 3 completed"], "{lane}");
    }
}

#[test]
fn a_fork_needs_no_store_and_holds_what_its_lead_holds() {
    let run = ran(crate::engine().args(["run", "subagent_fork"]));
    let held = "subagent_fork held gate, steering, hooks, hook_approvals, calibration, outcomes, web, sandbox";
    assert_eq!(run.out, format!("{held}\nattempt 1, 3 steps, completed\n"));
}

#[test]
fn a_child_is_refused_its_leads_key() {
    let store = Store::new();
    store.engine("run lead --key chat --end stop");
    for lane in ["sub_session", "subagent_fork", "serve_session"] {
        let run = store.engine(&format!("run {lane} --key chat"));
        assert_eq!(run.status, Some(1));
        assert!(
            run.err.contains(r#"key "chat" belongs to lane "lead""#),
            "{run:?}"
        );
    }
    assert_eq!(store.attempts(), ["1 3 stopped"]);
}

#[test]
fn the_resume_lane_takes_over_a_leads_key() {
    let store = Store::new();
    store.engine("run lead --key chat --end abort");
    assert_eq!(store.engine("run resume --key chat").status, Some(0));
    assert_eq!(store.attempts(), ["1 3 killed", "2 6 completed"]);
    assert_eq!(store.json()[1]["lane"], "resume");
}

#[test]
fn steps_take_the_time_and_the_size_given_and_only_the_last_are_kept() {
    let store = Store::new();
    store.engine("run lead --steps 30 --step-ms 2 --step-bytes 50000 --keep 2");
    assert_eq!(store.attempts(), ["1 30 completed"]);
    let [began, ended] = ["began_at", "ended_at"].map(|it| store.json()[0][it].as_u64().unwrap());
    assert!(ended - began >= 60);

    let records = Records::new(FolderStore::open(store.0.path()).unwrap());
    let Ok(Found::Ended(frame)) = records.latest::<serde_json::Value>("lead") else {
        panic!("there is no frame");
    };
    let sizes = frame
        .transcript
        .iter()
        .map(|it| it["text"].as_str().unwrap().len());
    assert!(sizes.eq([50_000; 2]));
}

#[test]
fn a_wrong_call_exits_with_2_and_writes_nothing() {
    let store = Store::new();
    for (words, hint) in [
        ("run leed", "the lanes are `lead`"),
        ("run lead --end crash", "fail, stop, panic, abort"),
        ("run lead --steps many", "--steps"),
        ("run lead --policy policy.toml", "--plugin"),
    ] {
        let run = store.engine(words);
        assert!(run.status == Some(2) && run.err.contains(hint), "{run:?}");
    }
    assert_eq!(store.json(), json!([]));
}

/// A limit on file size cuts a write short, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_the_next_run_carries_on() {
    let store = Store::new();
    let run = ran(&mut with_file_limit(
        4,
        &store.command("run lead --steps 1000"),
    ));
    assert!(
        run.status == Some(1) && run.err.contains(".jsonl: File too large"),
        "{run:?}"
    );

    let steps = store.json()[0]["steps"].as_u64().unwrap();
    assert!(steps > 0);
    assert!(!store.engine("run lead --steps 2").err.contains("torn"));
    assert_eq!(store.attempts()[1], format!("2 {} completed", steps + 2));
}

/// With no room for one byte, as on a full disk.
#[cfg(unix)]
#[test]
fn a_key_is_deleted_without_any_space() {
    let store = Store::new();
    store.engine("run lead --end abort");
    let run = ran(&mut with_file_limit(
        0,
        &store.command("records --delete lead"),
    ));
    assert_eq!(run.status, Some(0), "{run:?}");
    assert_eq!(store.json(), json!([]));
}

#[cfg(unix)]
fn with_file_limit(blocks: u32, engine: &Command) -> Command {
    let mut limited = Command::new("sh");
    let script = format!(r#"trap '' XFSZ; ulimit -f {blocks}; exec "$@""#);
    limited
        .args(["-c", &script, "sh"])
        .arg(engine.get_program());
    limited.args(engine.get_args());
    limited
}
