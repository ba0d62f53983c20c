//! Reading loses no stored field, a changed type has a way through, and no error quotes a step.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::net::IpAddr;

use lane_types::durability::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::*;

const SECRET: &str = "made-up SECRET, expected to leak 424242";

/// Stores the step as JSON, and carries on with it as an `S`.
fn read_as<S: Step + Clone>(stored: &Value) -> Result<S, String> {
    let records = in_memory();
    fresh::<Value, Lane>(&records, KEY)
        .commit(stored.clone())
        .unwrap();
    let is_readable = records.latest::<S>(KEY).is_ok();
    let carried_on = leftovers::<S>(&records).carry_on();
    assert_eq!(carried_on.is_ok(), is_readable);
    match carried_on {
        Ok(handle) => Ok(handle.transcript()[0].clone()),
        Err(Error::StepType { line: 3, cause, .. }) => Err(cause),
        Err(other) => panic!("{other}"),
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Plain {
    text: String,
    cap: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
enum Tagged {
    Call { cap: Option<u32> },
    Note { spend_cap: Option<u32> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Flattened {
    #[serde(flatten)]
    inner: Plain,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Renamed {
    #[serde(alias = "calls")]
    tools: Vec<Plain>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    #[serde(default)]
    added: u32,
}

#[test]
fn a_stored_field_that_the_type_would_lose_is_named() {
    let old = json!({"text": "t", "spend_cap": 5});
    let kinds = json!([{"type": "Note", "spend_cap": 5}, {"type": "Call", "spend_cap": 5}]);
    let causes = [
        (read_as::<Plain>(&old).unwrap_err(), "step.spend_cap"),
        (read_as::<Flattened>(&old).unwrap_err(), "step.spend_cap"),
        (
            read_as::<Vec<Tagged>>(&kinds).unwrap_err(),
            "step[1].spend_cap",
        ),
        (
            read_as::<HashMap<String, Plain>>(&json!({"a": old})).unwrap_err(),
            "step.a.spend_cap",
        ),
        (
            read_as::<Renamed>(&json!({"calls": [old]})).unwrap_err(),
            "step.calls[0].spend_cap",
        ),
    ];
    for (cause, path) in causes {
        let expected =
            format!("at `{path}`, the type has no such field, so its stored value would be lost");
        assert_eq!(cause, expected);
    }
}

#[test]
fn a_change_that_loses_nothing_reads() {
    let stored = json!({"calls": [{"text": "t", "gone": null}], "tags": []});
    let read = read_as::<Renamed>(&stored).unwrap();
    assert_eq!((read.tools.len(), read.added), (1, 0));

    let unordered: Vec<_> = (0..50)
        .map(|number| json!({number.to_string(): number}))
        .collect();
    let read = read_as::<HashSet<BTreeMap<String, u32>>>(&unordered.into());
    assert_eq!(read.unwrap().len(), 50);
}

#[test]
fn a_migration_converts_each_older_type_once_and_keeps_the_count_of_steps() {
    #[derive(Serialize, Deserialize)]
    struct Old {
        text: String,
        spend_cap: u32,
    }
    let records = in_memory();
    let mut handle = fresh::<Value, Lane>(&records, KEY);
    (0..7).for_each(|_| handle.commit(Value::Null).unwrap());
    let stored = [
        json!("oldest"),
        json!({"text": "old", "spend_cap": 5}),
        json!({"text": "new"}),
    ];
    handle.replace(stored.into()).unwrap();
    drop(handle);

    let from_old = |Old { text, spend_cap }| Plain {
        text,
        cap: Some(spend_cap),
    };
    let refused = leftovers(&records)
        .migrate(from_old)
        .carry_on()
        .unwrap_err();
    assert!(
        refused.to_string().contains("nor of the older type"),
        "{refused}"
    );
    assert_eq!(listed(&records), [(1, 7, "dropped")]);

    let migrating = leftovers(&records).migrate(from_old);
    let handle = migrating
        .migrate(|text| Plain { text, cap: None })
        .carry_on();
    assert_eq!(handle.unwrap().steps(), 7);
    let again = leftovers::<Plain>(&records).migrate(|_: Value| panic!("it is converted already"));
    again.carry_on().unwrap().complete().unwrap();
    let frame = latest::<Plain>(&records);
    let kept = frame.transcript.iter().map(|step| (&*step.text, step.cap));
    assert!(kept.eq([("oldest", None), ("old", Some(5)), ("new", None)]));
    assert_eq!(frame.steps, 7);
}

#[test]
fn an_error_in_reading_gives_a_path_and_kinds_and_no_contents() {
    #[derive(Debug, Clone, Serialize, Deserialize)]
    #[serde(try_from = "String")]
    struct Checked;
    impl TryFrom<String> for Checked {
        type Error = String;
        fn try_from(text: String) -> Result<Self, String> {
            Err(format!("{text} is no good"))
        }
    }
    #[derive(Debug, Clone, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Strict {}

    let causes = [
        read_as::<Plain>(&json!({"text": "t", "cap": SECRET.repeat(3000)})).unwrap_err(),
        read_as::<Vec<u8>>(&json!([1, 424_242])).unwrap_err(),
        read_as::<Tagged>(&json!({"type": SECRET})).unwrap_err(),
        read_as::<Strict>(&json!({SECRET: 1})).unwrap_err(),
        read_as::<BTreeMap<String, IpAddr>>(&json!({SECRET: 424_242.5})).unwrap_err(),
        read_as::<Checked>(&json!(SECRET)).unwrap_err(),
        read_as::<Plain>(&json!({})).unwrap_err(),
    ];
    expect_test::expect![[r"
        at `step.cap`, found a string, expected u32
        at `step[1]`, found an integer that does not fit, expected u8
        at `step.type`, found an unknown variant, expected `Call` or `Note`
        at `step.<key>`, found an unknown field
        at `step.<key>`, found a float, expected IP address
        at `step`, its type refused it, with a message that is left out since it may quote the step
        at `step`, missing field `text`"]]
    .assert_eq(&causes.join("\n"));
}

#[test]
fn nor_does_an_error_in_writing_or_in_a_damaged_line() {
    #[derive(Serialize, Deserialize)]
    struct Skewed {
        #[serde(serialize_with = "as_text")]
        pin: u64,
    }
    #[expect(
        clippy::trivially_copy_pass_by_ref,
        reason = "serde passes a reference"
    )]
    fn as_text<S: serde::Serializer>(pin: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        if *pin == 0 {
            return Err(serde::ser::Error::custom(SECRET));
        }
        serializer.collect_str(pin)
    }
    let mut skewed = fresh::<_, Lane>(&in_memory(), KEY);
    let mut keyed = fresh::<_, Lane>(&in_memory(), KEY);
    let damaged = Folder::holding(format!("{}\"{SECRET}\"\n", format::SAMPLE).as_bytes());
    let Err(Error::Damaged { cause, .. }) = damaged.records.status(KEY) else {
        panic!("it is not damaged");
    };
    let messages = [
        skewed
            .commit(Skewed { pin: 424_242 })
            .unwrap_err()
            .to_string(),
        skewed.commit(Skewed { pin: 0 }).unwrap_err().to_string(),
        keyed
            .commit(BTreeMap::from([(SECRET.to_owned(), Some(()))]))
            .unwrap_err()
            .to_string(),
        cause,
    ];
    expect_test::expect![[r"
        `step.pin` cannot be stored as JSON and read back: found a string, expected u64
        `step.pin` cannot be stored as JSON and read back: its `Serialize` failed
        `step.<key>` cannot be stored as JSON and read back: `Some` would come back as `None`
        not a line of a record: found a string, expected an object with a `version`"]]
    .assert_eq(&messages.join("\n"));
}

#[test]
fn an_old_step_is_converted_once_even_if_the_new_type_can_read_it() {
    #[derive(Serialize, Deserialize)]
    struct Old {
        cap: u32,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct New {
        cap: u32,
        unit: Option<String>,
    }
    let in_cents = |cap| New {
        cap,
        unit: Some("cents".into()),
    };
    let with_no_unit = || New { cap: 7, unit: None };
    let records = in_memory();
    let carry_on = || {
        let migrated = leftovers::<New>(&records).migrate(|old: Old| in_cents(old.cap * 100));
        migrated.carry_on().unwrap()
    };
    let mut before = fresh::<Old, Lane>(&records, KEY);
    before.commit(Old { cap: 5 }).unwrap();
    drop(before);

    carry_on().commit(with_no_unit()).unwrap();
    assert_eq!(carry_on().transcript(), [in_cents(500), with_no_unit()]);
}
