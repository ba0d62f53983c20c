//! A short way to write events: `lead task in=team on=run_0 task_id=lane_a to=eng`.
//!
//! The sender comes first. `host` is the system; `ada`, `bo`, `cy` and `eve` are people; any other
//! is a harness, unless written as `kind:id`. The type comes next, and then fields. `in`, `on` and
//! `key` stand for `space_id`, `run_id` and `idempotency_key`. A value is JSON if it can be, and
//! otherwise a string, and `-` means absent. Text that a type requires has a default.

use lane_types::routing::{Event, Outcome, Refusal, Router};
use serde_json::{Map, Value, json};

/// The people, harnesses and spaces that every scenario starts with, and one live run.
pub(super) const CAST: &str = r#"
host person.added person_id=ada name=Ada
host person.added person_id=bo name=Bo
host person.added person_id=cy
host person.added person_id=eve
host harness.added harness_id=lead name=Lead owner=ada autonomy=2 budget_usd=5
host harness.added harness_id=eng name=Engineer owner=ada autonomy=3
host harness.added harness_id=qa name=Tester owner=ada autonomy=3
host harness.added harness_id=ops name=Operator owner=cy autonomy=3
host harness.added harness_id=shy name=Shy owner=ada autonomy=1
host space.opened in=team members=["ada","bo","lead"]
host space.opened in=side members=["cy","lead"]
host space.opened in=shop members=["ada","lead","eng"]
host space.opened in=away members=["eve","eng"]
lead run.started in=team on=run_0 goal=Ship
"#;

pub(super) fn fields<'a>(words: impl Iterator<Item = &'a str>) -> Map<String, Value> {
    let field = |word: &str| {
        let (name, value) = word
            .split_once('=')
            .unwrap_or_else(|| panic!("no `=` in {word}"));
        let name = match name {
            "in" => "space_id",
            "on" => "run_id",
            "key" => "idempotency_key",
            name => name,
        };
        let value = match value {
            "-" => Value::Null,
            value => serde_json::from_str(value).unwrap_or_else(|_| value.into()),
        };
        (name.to_owned(), value)
    };
    words.map(field).collect()
}

pub(super) fn event(line: &str) -> Value {
    let mut words = line.split_whitespace();
    let (sender, kind) = (words.next().unwrap(), words.next().unwrap());
    let (actor, id) = sender.split_once(':').unwrap_or(match sender {
        "host" => ("system", sender),
        "ada" | "bo" | "cy" | "eve" => ("person", sender),
        _ => ("harness", sender),
    });
    let defaults = match kind {
        "task" => "on_behalf_of=ada goal=Work",
        "run.started" => "goal=Work",
        "run.completed" => "summary=Done",
        "run.failed" => "error=Broke",
        _ => "",
    };
    let mut event = fields(defaults.split_whitespace().chain(words));
    event.retain(|_, value| !value.is_null());
    event.insert("type".into(), kind.into());
    event.insert("actor".into(), json!({ "kind": actor, "id": id }));
    event.into()
}

pub(super) fn events(script: &str) -> impl Iterator<Item = Value> {
    script
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(event)
}

pub(super) fn typed_events(script: &str) -> Vec<Event> {
    events(script)
        .map(|json| serde_json::from_value(json).unwrap())
        .collect()
}

pub(super) fn send(router: &mut Router, line: &str) -> Result<Outcome, Refusal> {
    router.apply_json(event(line).to_string())
}

/// Applies a script that must go through.
pub(super) fn play(router: &mut Router, script: &str) {
    for event in events(script) {
        if let Err(refusal) = router.apply_json(event.to_string()) {
            panic!("{event}: {refusal}");
        }
    }
}

/// A router after the cast and then `script`.
pub(super) fn router_after(script: &str) -> Router {
    let mut router = Router::default();
    play(&mut router, CAST);
    play(&mut router, script);
    router
}
