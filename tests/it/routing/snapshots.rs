//! The stored form: each version still opens, and damage is an error.

use lane_types::routing::event::{Delivery, State};
use lane_types::routing::{Ack, Refusal, Router, Settings, SnapshotError, Usd};
use serde_json::{Value, json};

use super::script::{play, router_after, send};

/// Never regenerate this: it stands for the snapshots that users have stored.
const VERSION_1: &str = include_str!("snapshot-v1.json");

/// Also frozen. Its limit and token counts are past 2^53, and it has forgotten lanes whose homes stay.
const VERSION_1_LARGE: &str = include_str!("snapshot-v1-large-numbers.json");
/// Also frozen: [`HISTORY`] and then [`SINCE_VERSION_2`].
const VERSION_2: &str = include_str!("snapshot-v2.json");

/// What led to [`VERSION_1`], after the cast.
const HISTORY: &str = r#"
    lead task on=run_0 task_id=lane_a to=eng link_to=side label=Fixer key=first
    eng task on=run_a task_id=lane_b child={"label":"Scout"}
    eng task on=run_b task_id=lane_c to=qa
    lead task on=run_0 task_id=lane_d to=shy
    lead task on=run_0 task_id=lane_e to=shy
    lead task on=run_0 task_id=lane_x to=ghost
    eng approval.request on=run_a approval_id=p key=asked
    eng question.ask on=run_a ask_id=q
    ada run.pause on=run_b
    eng context.usage on=run_a used_tokens=5 limit_tokens=9
    qa run.completed on=run_c cost={"usd":0.03,"estimated":true}
    shy run.failed on=run_d
    ada run.cancel on=run_e
    host person.added person_id=di key=added
    host space.joined in=team participant_id=cy key=joined
    lead run.started in=team on=run_gone
    lead run.failed on=run_gone
    host run.forget on=run_gone key=forgot
"#;

const SINCE_VERSION_2: &str = r#"
    lead task on=run_0 task_id=lane_f to=ops constraints={"seed":9007199254740993} key=sixth
    eng usage on=run_a scope=step cost={"usd":0.25} key=spent
    eng context.usage on=run_a used_tokens=9007199254740993 limit_tokens=9007199254740995
    shy usage on=run_d scope=run cost={"usd":1}
    host run.forget on=run_d
    lead run.started in=team on=run_1 key=began
    lead task on=run_1 task_id=lane_late to=ops key=late
    host run.cancel on=run_late
    host run.forget on=run_late
    host harness.removed harness_id=shy
    host space.closed in=spc_d
    host space.opened in=annex members=["di"] key=annex
"#;

/// What a store does that keeps every number as a double.
fn through_doubles(snapshot: &str) -> String {
    fn rewrite(value: &mut Value) {
        match value {
            Value::Number(number) => *value = number.as_f64().into(),
            Value::Array(items) => items.iter_mut().for_each(rewrite),
            Value::Object(fields) => fields.values_mut().for_each(rewrite),
            _ => {}
        }
    }
    let mut value = serde_json::from_str(snapshot).unwrap();
    rewrite(&mut value);
    format!("{value:#}")
}

/// Whether `new` has all that `old` has, and perhaps more fields.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(name, old)| holds(&new[name], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        (Value::String(digits), Value::Number(old)) => digits.parse().ok() == old.as_u64(),
        _ => new == old,
    }
}

/// Restores a snapshot as if its checksum were right, to reach the checks behind that one.
pub(super) fn restore_resealed(mut snapshot: Value) -> Result<Router, SnapshotError> {
    if let Err(SnapshotError::Checksum { computed, .. }) = Router::restore(&snapshot.to_string()) {
        snapshot["checksum"] = computed.into();
    }
    Router::restore(&snapshot.to_string())
}

#[test]
fn version_1_still_opens_and_goes_on() {
    let mut router = Router::restore(VERSION_1).unwrap();
    assert_eq!(
        router.tree().to_string(),
        router_after(HISTORY).tree().to_string()
    );
    assert_eq!(router.lane("lane_a").unwrap().state(), State::Waiting);
    assert_eq!(
        router.run("run_0").unwrap().lanes_cost(),
        Usd::from_cents(3)
    );
    for repeat in [
        "lead task on=run_0 task_id=lane_a to=eng link_to=side label=Fixer key=first",
        "lead task on=run_0 task_id=lane_d to=shy",
        "lead task on=run_0 task_id=lane_x to=ghost",
        "host run.forget on=run_gone key=forgot",
        "host person.added person_id=di key=added",
    ] {
        assert!(send(&mut router, repeat).unwrap().duplicate, "{repeat}");
    }
    let reused = send(&mut router, "lead run.failed on=run_0 key=first");
    assert!(matches!(reused, Err(Refusal::KeyReused { .. })));
    play(&mut router, "eng lane.delivered lane_id=lane_c");
    assert_eq!(
        router.lane("lane_c").unwrap().delivery(),
        Delivery::Delivered
    );
}

#[test]
fn nothing_in_version_1_is_lost_on_the_way_to_the_next_snapshot() {
    for old in [VERSION_1, VERSION_1_LARGE] {
        let new = Router::restore(old).unwrap().snapshot();
        let [new, old] = [&*new, old].map(|json| serde_json::from_str::<Value>(json).unwrap());
        assert!(holds(&new["state"], &old["state"]), "{new}");
    }
}

#[test]
fn a_router_from_version_1_follows_todays_rules() {
    let mut router = Router::restore(VERSION_1_LARGE).unwrap();
    assert_eq!(router.settings().max_tree_lanes, usize::MAX);
    assert_eq!(router.lane("lane_a").unwrap().news().open_asks, 1);
    assert_eq!(router.unstarted().count(), 0, "its constraints are gone");
    assert_eq!(router.handles("eng").live_runs().count(), 2);
    for forgotten in [
        "eng task on=run_1 task_id=lane_old to=lead",
        "lead task on=run_0 task_id=lane_kid to=eng on_behalf_of=bo",
    ] {
        let ack = send(&mut router, forgotten).unwrap().ack;
        assert!(matches!(ack, Ack::Opened { .. }), "{forgotten}: {ack:?}");
    }
}

#[test]
fn version_2_still_opens_and_knows_its_events_again() {
    let mut router = Router::restore(VERSION_2).unwrap();
    let history = [HISTORY, SINCE_VERSION_2].concat();
    assert_eq!(router.snapshot(), router_after(&history).snapshot());
    for keyed in history.lines().filter(|line| line.contains("key=")) {
        match send(&mut router, keyed) {
            Ok(outcome) => assert!(outcome.duplicate, "{keyed}"),
            Err(refusal) => assert_eq!(
                refusal,
                Refusal::UnknownLane {
                    lane_id: "lane_late".into()
                }
            ),
        }
    }
}

#[test]
fn a_store_may_reformat_it_and_rewrite_its_numbers_as_floats() {
    let wide = Router::new(Settings {
        max_tree_lanes: usize::MAX - 1,
        ..Settings::default()
    });
    for snapshot in [VERSION_1, VERSION_1_LARGE, VERSION_2, &wide.snapshot()] {
        let [exact, rewritten] = [snapshot, &through_doubles(snapshot)].map(Router::restore);
        assert_eq!(rewritten.unwrap().snapshot(), exact.unwrap().snapshot());
    }
}

#[test]
fn another_version_is_named_whatever_its_shape() {
    let error = Router::restore(r#"{"version":4,"state":7}"#).unwrap_err();
    assert_eq!(error, SnapshotError::Version(4));
}

#[test]
fn a_cut_or_a_changed_value_is_an_error() {
    let cut = Router::restore(&VERSION_1[..VERSION_1.len() / 2]);
    assert!(matches!(cut, Err(SnapshotError::Damaged(_))));
    for (from, to) in [
        ("0.03", "0.08"),
        ("estimated", "estimatex"),
        ("Fixer", "Mixer"),
    ] {
        let changed = Router::restore(&VERSION_1.replace(from, to));
        assert!(
            matches!(changed, Err(SnapshotError::Checksum { .. })),
            "{from}"
        );
    }
}

#[test]
fn an_impossible_state_is_an_error_even_with_a_right_checksum() {
    let sample: Value = serde_json::from_str(VERSION_1).unwrap();
    let answer = &sample["state"]["runs"][1]["answers"][0];
    let pending = json!({"completed": {"summary": "", "delivery": "pending"}});
    for (path, value, problem) in [
        ("/participants/1/id", json!("ada"), "already a participant"),
        ("/participants/4/harness/owner", json!("eng"), "no person"),
        ("/participants/4/harness/budget_usd", json!(1e9), "at most"),
        (
            "/spaces/0/members/0",
            json!("ghost"),
            "no person or harness",
        ),
        ("/runs/0/harness", json!("ada"), "no harness"),
        ("/runs/0/space", json!("nowhere"), "no space"),
        (
            "/runs/0/progress/phase",
            json!("cancelled"),
            "live under a cancelled run",
        ),
        ("/runs/0/progress/cost", json!({"usd": 1e18}), "at most"),
        ("/runs/0/answers/0/1", json!("opened"), "is no lane"),
        (
            "/spaces/0/room/kind",
            json!("closed"),
            "live in a closed space",
        ),
        ("/runs/1/id", json!("run_0"), "twice"),
        ("/runs/1/lane/lead", json!("run_a"), "has not started"),
        ("/runs/1/lane/also_linked", json!("team"), "one space twice"),
        ("/runs/1/lane/terms/autonomy", json!(3), "more autonomy"),
        ("/runs/1/answers", json!([answer, answer]), "two answers"),
        (
            "/runs/2/lane/terms/id",
            json!("lane_a"),
            "another lane's id",
        ),
        (
            "/runs/2/lane/terms/child/id",
            json!("ada"),
            "another participant's id",
        ),
        ("/runs/3/progress/phase", pending, "delivery is pending"),
        ("/runs/4/lane/lead", json!("run_c"), "too deep"),
    ] {
        let mut snapshot = sample.clone();
        *snapshot["state"].pointer_mut(path).unwrap() = value;
        let error = restore_resealed(snapshot).unwrap_err().to_string();
        assert!(error.contains(problem), "{path}: {error}");
    }
}
