//! Reading events: what is let go, and what each mistake is called.

use expect_test::expect;
use lane_types::routing::event::{Actor, Body, ParseError};
use lane_types::routing::{Event, Usd};

use super::script::event;

#[test]
fn unknown_and_null_fields_are_dropped() {
    let json = r#"{"seq":7,"type":"run.completed","summary":"s","direct":null,"cost":null,
        "space_id":null,"goal":[],"actor":{"kind":"harness","id":"h","name":"H"}}"#;
    let body = Body::RunCompleted {
        summary: "s".into(),
        cost: None,
        direct: false,
    };
    assert_eq!(
        Event::from_json(json),
        Ok(Event::new(Actor::harness("h"), body))
    );
}

#[test]
fn a_null_inside_a_cost_is_absent_too() {
    let read = |cost| {
        Event::from_json(event(&format!("eng usage scope=run cost={cost}")).to_string()).unwrap()
    };
    assert_eq!(read(r#"{"usd":1,"estimated":null}"#), read(r#"{"usd":1}"#));
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let read = |line| Event::from_json(event(line).to_string()).unwrap();
    assert_eq!(
        read("lead task task_id=t to=eng autonomy=2.0"),
        read("lead task task_id=t to=eng autonomy=2")
    );
    assert_eq!(
        read("lead context.usage used_tokens=5.0 limit_tokens=2e5"),
        read("lead context.usage used_tokens=5 limit_tokens=200000"),
    );
}

#[test]
fn an_unknown_type_is_named_and_needs_no_envelope() {
    let error = Event::from_json(r#"{"type":"message.posted","run_id":5}"#).unwrap_err();
    assert_eq!(error, ParseError::NotARoutingEvent("message.posted".into()));
}

#[test]
fn a_mistake_is_named_with_its_field() {
    let whole = [
        "",
        "[]",
        "{}",
        r#"{"type":1}"#,
        r#"{"type":"run.pause"}"#,
        "{} {}",
    ];
    let scripted = [
        "robot:r run.pause",
        "ada run.pause on=7",
        "lead task to=eng",
        "lead task task_id=t to=eng goal=5",
        "lead task task_id=t to=eng autonomy=4",
        "lead task task_id=t to=eng autonomy=1.5",
        "lead task task_id=t child=Kid",
        "lead task task_id=t to=7",
        "lead task task_id=t",
        r#"lead task task_id=t to=eng link_to=["a"]"#,
        "lead usage scope=turn",
        "lead usage scope=run cost=0.03",
        r#"lead usage scope=run cost={"usd":"0.03"}"#,
        r#"lead usage scope=run cost={"usd":-1}"#,
        "lead context.usage used_tokens=-1 limit_tokens=1",
    ];
    let scripted = scripted.map(|line| event(line).to_string());
    let texts = whole.into_iter().chain(scripted.iter().map(String::as_str));
    let errors: Vec<_> = texts
        .map(|json| Event::from_json(json).unwrap_err().to_string())
        .collect();
    expect![[r#"
        not JSON: EOF while parsing a value at column 0
        an event is one JSON object
        missing field `type`
        `type`: invalid type: integer `1`, expected a string
        missing field `actor`
        not JSON: trailing characters at column 4
        `actor`: unknown variant `robot`, expected one of `person`, `harness`, `system`
        `run_id`: invalid type: integer `7`, expected a string
        missing field `task_id`
        `goal`: invalid type: integer `5`, expected a string
        `autonomy`: expected 0 to 3, not 4
        `autonomy`: expected a whole number from 0 up, not 1.5
        `child`: invalid type: string "Kid", expected an object with `label`
        `to`: invalid type: integer `7`, expected a string
        a task needs `to` or `child`
        `link_to`: invalid type: sequence, expected a string
        `scope`: unknown variant `turn`, expected one of `run`, `step`, `lane`
        `cost`: invalid type: floating point `0.03`, expected a cost such as {"usd": 0.03}
        `cost`: invalid type: string "0.03", expected f64
        `cost`: the amount -1.0 is negative
        `used_tokens`: expected a whole number from 0 up, not -1"#]]
    .assert_eq(&errors.join("\n"));
}

#[test]
fn half_an_emoji_becomes_a_replacement_character_in_free_text() {
    for (escaped, text) in [
        (r"cut \ud83d", "cut \u{fffd}"),
        (r"\uDE00 cut", "\u{fffd} cut"),
        (r"\ud83d\ud83d\ude00\ude00", "\u{fffd}😀\u{fffd}"),
        (r"\ud83d\u0041\né", "\u{fffd}A\né"),
        (r"\\ud83d \\\ud83d", "\\ud83d \\\u{fffd}"),
    ] {
        let json = format!(
            r#"{{"type":"run.failed","error":"{escaped}","to":"\ud83d","actor":{{"kind":"harness","id":"h","name":"\ud83d"}}}}"#
        );
        let failed = Body::RunFailed {
            error: text.into(),
            cost: None,
        };
        assert_eq!(Event::from_json(json).unwrap().body, failed);
    }
}

#[test]
fn half_an_emoji_in_an_id_is_an_error_so_that_two_ids_stay_two() {
    for (line, field) in [
        ("@ run.failed", "actor.id"),
        ("lead run.failed on=@", "run_id"),
        ("lead run.failed key=@", "idempotency_key"),
        ("lead task task_id=@ to=eng", "task_id"),
        (r#"host space.opened members=["@"]"#, "members"),
    ] {
        let json = event(line).to_string().replace('@', r"x\ud83d");
        let expected = format!("`{field}`: an id cannot hold half of a surrogate pair");
        assert_eq!(Event::from_json(json).unwrap_err().to_string(), expected);
    }
}

#[test]
fn money_is_exact_and_prints_as_people_write_it() {
    let usd = |dollars| Usd::from_dollars(dollars).unwrap();
    let sum: Usd = std::iter::repeat_n(usd(0.001), 1000).sum();
    assert_eq!(sum, Usd::from_cents(100));
    let printed = [0.0, 1.5, 0.03, 0.000_000_075, 1e6].map(|dollars| usd(dollars).to_string());
    assert_eq!(
        printed,
        ["$0.00", "$1.50", "$0.03", "$0.000000075", "$1000000.00"]
    );
    for bad in [-0.01, f64::NAN, f64::INFINITY] {
        assert_eq!(Usd::from_dollars(bad), None);
    }
}
