//! What a release with other brakes stored opens to the state that it had then.
//!
//! Never regenerate these fixtures: they stand for what users have stored.

use std::fs;

use lane_types::durability::{FolderStore, Records};
use lane_types::routing::event::State;
use lane_types::routing::{Refusal, Router, StoredRouter};
use serde_json::Value;

use super::flaky::Flaky;
use super::script::{play, router_after, send, typed_events};
use super::stored::KEY;

const RECORD: &str = "router_74c95604043427f0bee1d0e16bfa53af";

/// The record of a 0.2.0 router that was killed. Its snapshot has `run_0` paused above live lanes. In
/// its log, paused runs open lanes, one ends, a cancel passes an ended lane, and a space closes above
/// `run_k`, which then opens a lane.
const LOG_1: &[u8] = include_bytes!("log-v1/router_74c95604043427f0bee1d0e16bfa53af.jsonl");
/// The snapshot that 0.2.0 took after it replayed [`LOG_1`], and the tree that it drew.
const SNAPSHOT_2: &str = include_str!("snapshot-v2-brakes.json");
const TREE: &str = include_str!("log-v1/tree.txt");

/// The record of a router that was killed after the cast, a limit of 9 lanes a tree, and [`HISTORY`].
const LOG_2: &[u8] = include_bytes!("log-v2/router_74c95604043427f0bee1d0e16bfa53af.jsonl");
/// The snapshot of the same router.
const SNAPSHOT_3: &str = include_str!("snapshot-v3.json");
const HISTORY: &str = "
    lead task on=run_0 task_id=lane_a to=eng
    eng task on=run_a task_id=lane_b to=qa
    lead task on=run_0 task_id=lane_c to=eng
    eng task on=run_c task_id=lane_d to=qa
    eng run.completed on=run_c
    ada run.cancel on=run_c
    ada run.pause on=run_a
    host run.pause on=run_0 key=hold
    lead run.completed on=run_0
";

fn open_in_a_folder(record: &[u8]) -> Router {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(format!("{RECORD}.jsonl")), record).unwrap();
    let records = Records::new(FolderStore::open(folder.path()).unwrap());
    let first = StoredRouter::open(&records, KEY).unwrap().router().clone();
    let second = StoredRouter::open(&records, KEY).unwrap();
    assert_eq!(second.router().snapshot(), first.snapshot());
    first
}

fn state_in(snapshot: &str) -> Value {
    serde_json::from_str::<Value>(snapshot).unwrap()["state"].take()
}

#[test]
fn log_1_and_snapshot_2_open_to_the_state_that_they_had() {
    for router in [
        open_in_a_folder(LOG_1),
        Router::restore(SNAPSHOT_2).unwrap(),
    ] {
        assert_eq!(router.tree().to_string(), TREE);
        assert_eq!(state_in(&router.snapshot()), state_in(SNAPSHOT_2));
    }
}

#[test]
fn an_old_pause_holds_its_own_run_until_it_is_sent_again_or_lifted() {
    let mut router = Router::restore(SNAPSHOT_2).unwrap();
    let refused = send(&mut router, "lead task on=run_0 task_id=more to=eng");
    assert!(matches!(refused, Err(Refusal::Paused { .. })));
    play(&mut router, "eng task on=run_a task_id=more to=qa");

    let mut told = |line| {
        let events = send(&mut router, line).unwrap().events;
        let to_harnesses = events.iter().filter(|event| event.notice().is_none());
        let runs = to_harnesses.map(|event| event.run_id.as_deref().unwrap());
        runs.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(told("ada run.pause on=run_0"), "run_a run_b run_more run_c");
    assert_eq!(told("ada run.resume on=run_d"), "run_d");
}

#[test]
fn log_2_may_follow_log_1_while_the_store_refuses_a_snapshot() {
    let store = Flaky::with_longest_write(2000);
    // Only a folder has the spare room of tabs that a killed writer leaves.
    store.plant(RECORD, &[LOG_1.trim_ascii_end(), b"\n"].concat());
    let records = Records::new(store.clone());
    let mut stored = StoredRouter::open(&records, KEY).unwrap();
    assert_eq!(stored.router().tree().to_string(), TREE);

    let brakes = typed_events("ada run.pause on=run_d\nhost run.cancel on=run_3");
    stored.apply_all(&brakes).unwrap();
    let snapshot = stored.router().snapshot();
    stored.close().unwrap();

    let reopened = StoredRouter::open(&records, KEY).unwrap();
    assert_eq!(reopened.router().snapshot(), snapshot);
    let states = ["run_a", "run_g", "run_l"].map(|id| reopened.router().run(id).unwrap().state());
    assert_eq!(states, [State::Running, State::Waiting, State::Cancelled]);
    assert!(store.refused_writes() > 0);
}

#[test]
fn log_2_and_snapshot_3_open_with_their_pauses() {
    let mut expected = router_after(HISTORY);
    let mut settings = expected.settings().clone();
    settings.max_tree_lanes = 9;
    expected.set_settings(settings);
    for mut router in [
        open_in_a_folder(LOG_2),
        Router::restore(SNAPSHOT_3).unwrap(),
    ] {
        assert_eq!(router.snapshot(), expected.snapshot());
        assert_eq!(router.run("run_b").unwrap().paused_by().unwrap(), "run_a");
        play(&mut router, "ada run.resume on=run_a");
        assert_eq!(router.run("run_b").unwrap().paused_by().unwrap(), "run_0");
    }
}
