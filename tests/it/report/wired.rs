//! A declaration with every kind of child and all of the wiring, in every format.

#![allow(dead_code, reason = "the reports need only `MATRIX`")]

use expect_test::expect_file;
use lane_types::plugins::{Manifest, Plugins, Source};
use lane_types::report::{Report, Snapshot};
use serde_json::{Value, json};

pub(crate) struct Host {
    client: u8,
    hooks: Option<u8>,
    max_depth: u32,
}

#[lane_types::lane_matrix]
mod turn {
    use super::Host;

    #[context]
    pub(crate) type Context<'a> = &'a Host;

    #[capabilities]
    pub(crate) struct Slots {
        /// Calls the model.
        #[capability(shared = context.client)]
        client: u8,
        #[capability(shared)]
        telemetry: Option<u8>,
        #[capability(neutral)]
        model: &'static str,
        #[capability(restriction)]
        hooks: Option<u8>,
        #[capability(restriction, narrow = Ord::min)]
        sandbox: Option<u8>,
        #[capability(power, replaceable)]
        steering: Option<u8>,
        #[capability(power)]
        web: bool,
    }

    const HAS_HOOKS: &str = "the workspace has hooks";

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Own)]
        #[bound(model, steering)]
        #[conditional(hooks = context.hooks, when = HAS_HOOKS)]
        #[conditional(sandbox, when = "the person chose one")]
        #[deferred(web, waiting_on = "a proxy")]
        Lead,

        #[parents(Lead, Review, plugins, max_depth = context.max_depth)]
        #[resume(Parent)]
        #[fixed(model = "small", reason = "a review is routine")]
        #[inherited(hooks, web)]
        #[fixed(sandbox = 1, reason = "it only reads")]
        #[inherited(steering, narrowed = "it has its own inbox")]
        Review,

        #[parents(Lead)]
        #[detached(reason = "a tool starts it on another thread")]
        #[resume(Parent)]
        #[bound(model, sandbox)]
        #[conditional(hooks = context.hooks, when = HAS_HOOKS)]
        #[declined(steering, web, reason = "nobody is watching")]
        Delegate,

        #[detached(reason = "another service starts it")]
        #[resume(Parent)]
        #[bound(model, web)]
        #[declined(hooks, sandbox, steering, reason = "it runs in a container")]
        Remote,

        #[resume(Own, continues(Lead))]
        #[bound(model, sandbox)]
        #[declined(hooks, steering, web, reason = "nobody is watching")]
        #[escapes(hooks, reason = "a hook's question would hang it")]
        Resumed,

        #[resume(Redispatch, continues(Batch))]
        #[bound(model, hooks, sandbox)]
        #[declined(steering, web, reason = "nobody is watching")]
        Worker,

        #[resume(Redispatch)]
        #[retired(reason = "workers replaced it")]
        Batch,
    }
}

/// The declaration, and a plugin lane.
pub(super) fn report() -> Report {
    let text = "lanes.custom.'acme.lint'.resume = 'own'";
    let manifest = Manifest::new("acme", Source::new("acme.toml", text));
    let rows = Plugins::load(&turn::MATRIX, [manifest]).grant(&[]).rows();
    Report::new(&turn::MATRIX).with_plugin_rows(rows).unwrap()
}

/// The `escapes` and `not_compared` of one lane, as another tool reads them.
pub(super) fn summary(report: &Report, lane: &str) -> Value {
    let json: Value = serde_json::from_str(&report.json()).unwrap();
    let mut lanes = json["lanes"].as_array().unwrap().iter();
    let lane = lanes.find(|stored| stored["name"] == lane).unwrap();
    json!([lane["escapes"], lane["not_compared"]])
}

#[test]
fn as_text() {
    expect_file!["samples/wired.txt"].assert_eq(&report().text());
}

#[test]
fn as_markdown() {
    expect_file!["samples/wired.md"].assert_eq(&report().markdown());
}

/// The sample is what this release stores. It must always open, so never regenerate it.
#[test]
fn as_json_version_3() {
    let saved = include_str!("samples/version-3.json");
    assert_eq!(&Snapshot::from_json(saved).unwrap(), report().snapshot());
    assert_eq!(report().json(), saved.replace("\r\n", "\n"));
}

#[test]
fn json_says_what_escapes_and_what_is_not_compared() {
    let contents = [
        "client",
        "telemetry",
        "model",
        "hooks",
        "sandbox",
        "steering",
    ];
    let everything = json!({
        "contents": contents,
        "presence": ["telemetry", "hooks", "sandbox", "steering", "web"],
    });
    let all_but_presence = json!({"contents": contents, "presence": ["telemetry"]});
    for (lane, expected) in [
        ("lead", json!([null, null])),
        ("review", json!([[], {"contents": [], "presence": []}])),
        ("delegate", json!([[], all_but_presence])),
        ("remote", json!([[], everything])),
        ("resumed", json!([["hooks"], all_but_presence])),
        ("worker", json!([[], everything])),
        ("batch", json!([null, null])),
    ] {
        assert_eq!(summary(&report(), lane), expected, "{lane}");
    }
}

#[test]
fn a_child_that_also_continues_a_lane_gets_both_comparisons() {
    let both = super::edited(&report(), |json| {
        json["lanes"][1]["continues"] = json!(["delegate"]);
    });
    assert_eq!(summary(&both, "review"), summary(&both, "delegate"));
    let text = both.text();
    assert!(text.contains("review, a child with its parent in hand: no escapes"));
    assert!(text.contains("review, which continues delegate: no escapes"));
}

#[test]
fn a_shared_field_is_named_once_and_is_no_column() {
    let report = report();
    assert_eq!(report.text().matches("telemetry").count(), 1);
    assert_eq!(report.markdown().matches("telemetry").count(), 1);
    let page = report.html();
    assert_eq!(page.matches(">telemetry<").count(), 1);
    assert!(!page.contains("/telemetry"));
}

#[test]
fn every_document_says_that_there_are_no_escapes() {
    let report = super::everything();
    for document in [report.text(), report.markdown(), report.html()] {
        assert!(document.contains("3 deferrals, no escapes"));
        assert!(document.contains("a child with its parent in hand: no escapes"));
    }
}

#[test]
#[should_panic(expected = "lead × web: no ticket, waiting on a proxy")]
fn a_debt_with_no_ticket_counts_toward_the_cap() {
    report().assert_deferrals_at_most(0);
}

#[test]
fn a_debt_with_no_ticket_links_nowhere() {
    let report = report().with_issue_url(super::ISSUE_URL).unwrap();
    for document in [report.markdown(), report.html()] {
        assert!(document.contains("No ticket") && !document.contains("example.com"));
    }
}
