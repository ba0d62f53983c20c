//! A file from an earlier release claims only what that release proved.

use expect_test::expect;
use lane_types::report::{Report, Snapshot};
use serde_json::{Value, json};

use super::wired::summary;

/// Written by earlier releases. They must always open, so never regenerate them.
const VERSION_1: &str = include_str!("samples/version-1.json");
const VERSION_2: &str = include_str!("samples/version-2.json");

fn open(json: &str) -> Report {
    Snapshot::from_json(json).unwrap().into()
}

fn version_2_with(edit: impl FnOnce(&mut Value)) -> Report {
    let mut json = serde_json::from_str(VERSION_2).unwrap();
    edit(&mut json);
    open(&json.to_string())
}

fn proofs(report: &Report) -> String {
    let text = report.text();
    let mut lists = text.split("\n\n");
    let list = lists.find(|list| list.starts_with("What is proven"));
    list.unwrap().to_owned()
}

#[test]
fn version_1_proved_nothing() {
    let report = open(VERSION_1);
    assert!(report.text().contains("saved in format 1"));
    expect![[r#"
        What is proven:
          fork, a child with its parent in hand: no escapes
            - nothing is compared"#]]
    .assert_eq(&proofs(&report));
}

#[test]
fn version_2_proved_less() {
    let report = open(VERSION_2);
    for document in [report.text(), report.markdown(), report.html()] {
        assert!(document.contains("saved in format 2"));
    }
    expect![[r#"
        What is proven:
          helper, a child with its parent in hand: no escapes
            - proven: web, approval, tools, budget
            - proven for presence only: steering
            - not compared: the contents of steering, model
          code_review, a child with its parent in hand: 2 escapes
            - escapes: tools, budget
            - proven: steering, web
            - not compared: the contents of approval, model
          background, which continues lead: no escapes
            - nothing is compared"#]]
    .assert_eq(&proofs(&report));
}

#[test]
fn version_2_passed_over_unmarked_fields_and_exclusive_restrictions() {
    let report = version_2_with(|json| {
        json["capabilities"][1]["effect"] = Value::Null;
        json["capabilities"][5]["exclusive"] = true.into();
        json["lanes"][2]["cells"]["budget"] = json!({"posture": "bound"});
    });
    let not_compared = json!({
        "contents": ["approval", "model", "budget"],
        "presence": ["web", "budget"],
    });
    assert_eq!(
        summary(&report, "code_review"),
        json!([["tools"], not_compared])
    );
}

#[test]
fn version_2_let_a_lane_report_to_a_parent_that_it_was_not_compared_with() {
    let report = version_2_with(|json| json["lanes"][0]["resume"] = "parent".into());
    let expected = "lead, which reports to a parent that it does not name: no escapes
    - nothing is compared";
    assert!(proofs(&report).contains(expected));
}

#[test]
fn saving_an_older_file_again_gains_it_no_proof() {
    for saved in [VERSION_1, VERSION_2] {
        let report = open(saved);
        let copy = open(&report.json());
        assert_eq!(copy.snapshot(), report.snapshot());
        assert_eq!(copy.text(), report.text());
    }
}

#[test]
fn the_diff_of_an_upgrade_has_only_the_words_that_were_added() {
    let old = open(VERSION_2);
    expect![[r#"
        The lane matrix has 4 changes.

        New escapes:
          code_review × approval: fixed (Approval::Never, because it only reads) → fixed
            (Approval::Never, because it only reads; escapes: nobody is there to ask)
          background × web: fixed (true, because it runs unattended) → fixed (true,
            because it runs unattended; escapes: it must fetch what the person would
            have pasted)

        Less is proven:
          capability model: value; mutable → value; neutral; mutable. A child may differ
            from its parent there in any way.
          capability steering: slot; power; participation arbiter → slot; power;
            replaceable; participation arbiter. A child may hold its own in place of its
            parent's.
    "#]]
    .assert_eq(&super::agent::report().diff(old.snapshot()).text());
}
