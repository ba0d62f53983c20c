//! The stored router: what it acknowledged is there, through failures of its store and of its process.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::{fs, path::Path, thread, time::Duration};

use lane_types::ResumeAuthority;
use lane_types::durability::{Error, FolderStore, Found, MemoryStore, Records, Store};
use lane_types::routing::{OpenError, Router, Settings, StoredRouter};
use serde_json::{Value, json};

use super::command::{json_lines, route};
use super::flaky::Flaky;
use super::random;
use super::script::{self, CAST, typed_events};

pub(super) const KEY: &str = "router";

pub(super) fn with_cast(store: impl Store + 'static) -> (Records, StoredRouter) {
    let records = Records::new(store);
    let mut stored = StoredRouter::open(&records, KEY).unwrap();
    stored.apply_all(&typed_events(CAST)).unwrap();
    (records, stored)
}

pub(super) fn stored_bytes(store: &impl Store) -> usize {
    store
        .read(&store.names().unwrap()[0])
        .unwrap()
        .unwrap()
        .len()
}

/// What the last owner left: a snapshot, then batches of events.
fn entries(records: &Records) -> Vec<Value> {
    let Found::Ended(frame) = records.latest(KEY).unwrap() else {
        panic!("the key has an owner");
    };
    frame.transcript
}

#[test]
fn through_failed_writes_and_reopenings_it_equals_a_router_of_what_it_acknowledged() {
    for seed in 0..6 {
        let (mut rng, store) = (fastrand::Rng::with_seed(seed), Flaky::default());
        let (records, mut stored) = with_cast(store.clone());
        let mut plain = random::router();
        stored.set_settings(plain.settings().clone()).unwrap();
        let mut failures = 0;
        for _ in 0..80 {
            let batch: Vec<_> = (0..rng.u8(..5))
                .map(|_| random::event(&mut rng, &plain))
                .collect();
            store.fail_syncs(rng.u8(..4) == 0);
            match stored.apply_all(&batch) {
                Ok(answers) => assert!(batch.iter().map(|event| plain.apply(event)).eq(answers)),
                Err(_) => failures += 1,
            }
            store.fail_syncs(false);
            if rng.u8(..8) == 0 {
                drop(stored);
                stored = StoredRouter::open(&records, KEY).unwrap();
            }
            assert_eq!(stored.router().snapshot(), plain.snapshot(), "seed {seed}");
        }
        assert!(failures > 0);
    }
}

#[test]
fn settings_that_could_not_be_stored_do_not_hold() {
    let store = Flaky::default();
    let (_, mut stored) = with_cast(store.clone());
    store.fail_syncs(true);
    assert!(
        stored
            .set_settings(random::router().settings().clone())
            .is_err()
    );
    assert_eq!(*stored.router().settings(), Settings::default());
}

#[test]
fn a_refusal_or_a_duplicate_writes_nothing() {
    let store = MemoryStore::default();
    let (_, mut stored) = with_cast(store.clone());
    let batch = typed_events("lead usage on=run_0 scope=run key=k\neng run.failed on=run_0");
    stored.apply_all(&batch).unwrap();
    let before = stored_bytes(&store);
    assert!(stored.apply(&batch[0]).unwrap().unwrap().duplicate);
    assert!(stored.apply(&batch[1]).unwrap().is_err());
    assert_eq!(stored_bytes(&store), before);
}

#[test]
fn it_has_one_owner_and_one_that_lost_its_claim_answers_nothing() {
    let store = MemoryStore::default();
    let (records, mut first) = with_cast(store.clone());
    let second = StoredRouter::open(&records, KEY);
    assert!(matches!(second, Err(OpenError::Store(Error::Busy { .. }))));

    store.revoke(&store.names().unwrap()[0]).unwrap();
    for event in typed_events("lead run.failed on=run_0\neng run.failed on=run_0") {
        assert!(matches!(first.apply(&event), Err(Error::ClaimLost { .. })));
    }
    drop(first);
    let next = StoredRouter::open(&records, KEY).unwrap();
    assert!(next.router().run("run_0").unwrap().state().is_live());
}

#[test]
fn another_lanes_key_is_refused_and_left_whole() {
    let records = Records::new(MemoryStore::default());
    for _ in 0..3 {
        let lane = "other".parse().unwrap();
        let opened = records.open_external::<u8>(KEY, &lane, ResumeAuthority::Own);
        opened.unwrap().start_fresh().unwrap().complete().unwrap();
    }
    let error = StoredRouter::open(&records, KEY).unwrap_err();
    assert!(matches!(error, OpenError::Store(Error::NotOwner { .. })));
    assert_eq!(records.list().unwrap().attempts.len(), 3);
}

#[test]
fn the_record_follows_the_state_and_not_the_count_of_events_or_of_owners() {
    let store = MemoryStore::default();
    let (records, mut stored) = with_cast(store.clone());
    let restated = typed_events(&format!(
        "lead run.started on=run_0 goal={}",
        "x".repeat(50_000)
    ));
    for reopens in [false, true] {
        for _ in 0..80 {
            stored.apply(&restated[0]).unwrap().unwrap();
            if reopens {
                drop(stored);
                stored = StoredRouter::open(&records, KEY).unwrap();
            }
            assert!(stored_bytes(&store) < 2_000_000);
        }
    }
}

#[test]
fn opening_leaves_a_short_log_as_it_is_and_closing_replaces_it() {
    let (records, stored) = with_cast(MemoryStore::default());
    let snapshot = stored.router().snapshot();
    drop(stored);
    let left = entries(&records);
    drop(StoredRouter::open(&records, KEY).unwrap());
    assert_eq!((left.len(), &entries(&records)), (2, &left));

    StoredRouter::open(&records, KEY).unwrap().close().unwrap();
    assert_eq!(entries(&records), [json!({ "snapshot": snapshot })]);
}

#[test]
fn opening_replaces_a_snapshot_of_an_earlier_version() {
    let records = Records::new(MemoryStore::default());
    let owner = "lane-types.router".parse().unwrap();
    let opened = records.open_external(KEY, &owner, ResumeAuthority::Own);
    let mut earlier = opened.unwrap().start_fresh().unwrap();
    let old = include_str!("snapshot-v1.json");
    earlier.commit(json!({ "snapshot": old })).unwrap();
    earlier.complete().unwrap();

    drop(StoredRouter::open(&records, KEY).unwrap());
    let snapshot = Router::restore(old).unwrap().snapshot();
    assert_eq!(entries(&records), [json!({ "snapshot": snapshot })]);
}

fn route_in(store: &str, more: &[&str], script: &str) -> Vec<Value> {
    let input: Vec<_> = script::events(script)
        .map(|event| event.to_string())
        .collect();
    let arguments = [&["--json", "-", "--store", store], more].concat();
    json_lines(&route(&arguments, input.join("\n").as_bytes()))
}

fn carries_on_with_the_events_and_limits_of_earlier_runs(store: &str) {
    let first = format!("{CAST}lead task on=run_0 task_id=a to=eng");
    route_in(store, &["--max-tree-lanes", "1"], &first);
    let frames = route_in(store, &[], "eng task on=run_a task_id=b to=qa");
    assert_eq!(
        (&frames[1]["reason"], &frames[2]["lane_id"]),
        (&"too_wide".into(), &"a".into())
    );
    let frames = route_in(
        store,
        &["--max-tree-lanes", "2"],
        "eng task on=run_a task_id=c to=qa",
    );
    assert_eq!(frames.last().unwrap()["lane_id"], "c");
}

#[cfg(all(unix, feature = "postgres"))]
#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn the_command_carries_on_in_postgres() {
    let server = lane_tests::postgres::Server::start();
    carries_on_with_the_events_and_limits_of_earlier_runs(&server.url());
}

#[test]
fn the_command_carries_on_in_a_new_folder_and_yields_to_its_owner() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("new");
    carries_on_with_the_events_and_limits_of_earlier_runs(folder.to_str().unwrap());

    let _owner = StoredRouter::open(&Records::new(FolderStore::open(&folder).unwrap()), KEY);
    let second = route(&["-", "--store", folder.to_str().unwrap()], b"");
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("already has a live writer"));
}

/// Events that each take effect, with the snapshot before the first and after each. Ids are not
/// used again, and some goals are long, so that a kill can land in a write or in a compaction.
fn keyed_history() -> (Vec<String>, Vec<String>) {
    let mut script = vec![CAST.to_owned()];
    for n in 0..40 {
        let goal = "x".repeat(n % 4 * 20_000 + 1);
        script.push(format!(
            r#"lead task on=run_0 task_id=t{n} to=eng goal={goal} constraints=[{n}]
               eng usage on=run_t{n} scope=step cost={{"usd":0.01}}
               lead usage on=run_0 scope=step cost={{"usd":0.02}}
               eng run.completed on=run_t{n}
               lead lane.delivered lane_id=t{n}
               host run.forget on=run_t{n}
            "#
        ));
    }
    let mut router = Router::default();
    let (mut lines, mut snapshots) = (Vec::new(), vec![router.snapshot()]);
    for (n, event) in typed_events(&script.concat()).into_iter().enumerate() {
        let event = event.with_key(n.to_string());
        router.apply(&event).unwrap();
        lines.push(serde_json::to_string(&event).unwrap() + "\n");
        snapshots.push(router.snapshot());
    }
    (lines, snapshots)
}

/// Sends `lines` to the command, kills it a moment after `answers` of them are answered, and
/// gives how many were answered in all.
fn kill_after(folder: &Path, lines: &[String], answers: usize, delay: Duration) -> usize {
    let mut command = crate::engine();
    command
        .args(["route", "--json", "-", "--store"])
        .arg(folder);
    let mut engine = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, stdout) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
    let printed = BufReader::new(stdout).lines().map_while(Result::ok);
    let mut frames = printed.filter(|line| line.starts_with(r#"{"frame""#));
    thread::scope(|scope| {
        scope.spawn(|| {
            lines
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        assert_eq!(frames.by_ref().take(answers).count(), answers);
        thread::sleep(delay);
        engine.kill().unwrap();
        engine.wait().unwrap();
        answers + frames.count()
    })
}

#[test]
fn killed_at_any_moment_it_keeps_what_it_acknowledged_and_does_nothing_twice() {
    let (lines, snapshots) = keyed_history();
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..3 {
        let folder = tempfile::tempdir().unwrap();
        let records = Records::new(FolderStore::open(folder.path()).unwrap());
        let mut answered = 0_usize;
        while answered < lines.len() {
            // It may also send again what was answered.
            let from = answered.saturating_sub(rng.usize(..12));
            let wait_for = rng.usize(..40).saturating_sub(8).min(lines.len() - from);
            let delay = Duration::from_micros(rng.u64(..20_000));
            answered =
                answered.max(from + kill_after(folder.path(), &lines[from..], wait_for, delay));

            // A copy, so that the command itself meets what the kill left.
            let copy = tempfile::tempdir().unwrap();
            for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
            }
            let copied = Records::new(FolderStore::open(copy.path()).unwrap());
            let state = StoredRouter::open(&copied, KEY)
                .unwrap()
                .router()
                .snapshot();
            assert!(
                snapshots[answered..].contains(&state),
                "after {answered} answers"
            );
        }
        let state = StoredRouter::open(&records, KEY)
            .unwrap()
            .router()
            .snapshot();
        assert_eq!(Some(&state), snapshots.last());
    }
}
