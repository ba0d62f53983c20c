//! Values, flags, restrictions, parents, hosts and escapes, in every format and in the diff.

#![allow(dead_code, reason = "the reports need only `MATRIX`")]

use expect_test::{expect, expect_file};
use lane_types::plugins::{Manifest, Plugins, Source};
use lane_types::report::Report;
use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) enum Approval {
    Never,
}

#[lane_types::lane_matrix(external = "embedders bring their own lanes")]
mod turn {
    use super::Approval;

    #[capabilities]
    pub(crate) struct Slots {
        #[capability(power, replaceable)]
        steering: Option<()>,
        #[capability(power)]
        web: bool,
        approval: Approval,
        #[capability(neutral, mutable)]
        model: String,
        #[capability(narrow = std::ops::BitAnd::bitand)]
        tools: u8,
        #[capability(restriction, narrow = Ord::min)]
        budget: Option<u64>,
    }

    #[lanes]
    pub(crate) enum Lane {
        #[lane(host = cli)]
        #[resume(Own)]
        #[bound(steering, tools)]
        #[bound(approval, model, from = "the person's settings")]
        #[conditional(web, budget, when = "the settings ask for it")]
        Lead,

        #[lane(host = cli)]
        #[parents(Lead, Helper, plugins, max_depth = 2)]
        #[resume(Parent)]
        #[inherited(web, approval)]
        #[inherited(model, overridable = "a role may name its own")]
        #[inherited(steering, tools, budget, narrowed = "a role gets what it needs")]
        Helper,

        #[lane(host = cli)]
        #[parents(Lead)]
        #[resume(Parent, declined(reason = "its findings are its whole result"))]
        #[fixed(approval = Approval::Never, tools = 0b001, reason = "it only reads")]
        #[inherited(steering, model)]
        #[declined(web, budget, reason = "it judges the change and nothing else")]
        #[escapes(budget, reason = "a review that stops halfway is worse than none")]
        #[escapes(tools, reason = "it must read what its lead was kept from")]
        #[escapes(approval, reason = "nobody is there to ask")]
        CodeReview,

        #[lane(host = server)]
        #[resume(Own, continues(Lead))]
        #[bound(model, tools, budget)]
        #[fixed(approval = Approval::Never, web = true, reason = "it runs unattended")]
        #[declined(steering, reason = "nobody is typing")]
        #[escapes(web, reason = "it must fetch what the person would have pasted")]
        Background,
    }
}

/// The declaration, and a plugin lane from which a power is withheld.
pub(super) fn report() -> Report {
    let text = "lanes.custom.'acme.lint' = { resume = 'own', capabilities = ['web'] }";
    let manifest = Manifest::new("acme", Source::new("acme.toml", text));
    let rows = Plugins::load(&turn::MATRIX, [manifest]).grant(&[]).rows();
    Report::new(&turn::MATRIX).with_plugin_rows(rows).unwrap()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Report {
    super::edited(&report(), edit)
}

/// The first heading of the diff after one cell is replaced.
fn heading(lane: usize, capability: &str, old: Value, new: Value) -> String {
    let [old, new] =
        [old, new].map(|cell| edited(|json| json["lanes"][lane]["cells"][capability] = cell));
    let text = new.diff(old.snapshot()).text();
    text.lines()
        .nth(2)
        .unwrap()
        .trim_end_matches(':')
        .to_owned()
}

#[test]
fn as_text() {
    expect_file!["samples/agent.txt"].assert_eq(&report().text());
}

#[test]
fn as_markdown() {
    expect_file!["samples/agent.md"].assert_eq(&report().markdown());
}

#[test]
fn escapes_come_first_then_dropped_restrictions() {
    let new = edited(|json| {
        json["external"] = Value::Null;
        json["capabilities"][3]["mutable"] = false.into();
        let [lead, helper, review, background, _] = &mut json["lanes"].as_array_mut().unwrap()[..]
        else {
            panic!("five lanes")
        };
        lead["cells"]["steering"] = json!({"posture": "conditional", "when": "a person is there"});
        lead["cells"]["budget"] = json!({"posture": "bound"});
        lead["cells"]["model"]["from"] = "a flag".into();
        helper["parents"]["max_depth"] = 3.into();
        helper["cells"]["web"] = json!({"posture": "bound", "escape": "it researches"});
        review["parents"]["lanes"] = json!(["lead", "helper"]);
        review["cells"]["steering"]["presence"] = "sometimes".into();
        background["cells"]["approval"]["value"] = "Approval::OnRequest".into();
        background["cells"]["budget"] = json!({"posture": "declined", "reason": "it is cheap"});
        background["continues"] = json!([]);
        background["host"] = "cli".into();
    });
    expect![[r#"
        The lane matrix has 13 changes.

        New escapes:
          helper × web: inherited → bound (escapes: it researches)

        Gained power, by a dropped or looser restriction:
          background × budget: bound → declined (it is cheap)

        Held less than before:
          lead × steering: bound → conditional (when a person is there)
          code_review × steering: inherited, always held → inherited, sometimes held

        Lost power, by a new or tighter restriction:
          lead × budget: conditional (when the settings ask for it) → bound

        Fixed values:
          background × approval: fixed (Approval::Never, because it runs unattended) →
            fixed (Approval::OnRequest, because it runs unattended)

        Who can start a lane:
          external lanes: allowed (embedders bring their own lanes) → not allowed
          lane helper: started by lead, helper, any plugin or external lane; depth at
            most 2 → started by lead, helper, any plugin or external lane; depth at most
            3
          lane code_review: started by lead → started by lead, helper

        Resume authorities:
          lane background: continues lead → none

        Other changes:
          capability model: value; neutral; mutable → value; neutral
          lead × model: bound (from the person's settings) → bound (from a flag)
          lane background: host server → cli
    "#]]
    .assert_eq(&new.diff(report().snapshot()).text());
}

#[test]
fn for_a_restriction_the_headings_turn_round() {
    let bound = || json!({"posture": "bound"});
    let inherited = || json!({"posture": "inherited"});
    let narrowed = json!({"posture": "inherited", "narrowed": "it needs less"});
    for (tighter, looser) in [
        (bound(), json!({"posture": "declined", "reason": "no"})),
        (
            bound(),
            json!({"posture": "deferred", "issue": "1", "waiting_on": "x"}),
        ),
        (bound(), json!({"posture": "conditional", "when": "asked"})),
        (bound(), inherited()),
        (narrowed, inherited()),
    ] {
        assert!(heading(1, "budget", tighter.clone(), looser.clone()).starts_with("Gained power"));
        assert!(heading(1, "budget", looser, tighter).starts_with("Lost power"));
    }
}

#[test]
fn a_restriction_that_goes_or_stops_being_one_is_dropped_unless_its_lane_goes_too() {
    let is_dropped = |edit: fn(&mut Value)| {
        edited(edit)
            .diff(report().snapshot())
            .text()
            .contains("Gained power")
    };
    assert!(is_dropped(
        |json| json["capabilities"][5]["effect"] = "power".into()
    ));
    assert!(is_dropped(
        |json| json["capabilities"][4]["narrow"] = Value::Null
    ));
    assert!(is_dropped(|json| {
        json["capabilities"].as_array_mut().unwrap().pop();
        for lane in json["lanes"].as_array_mut().unwrap() {
            lane["cells"].as_object_mut().unwrap().remove("budget");
        }
    }));
    assert!(!is_dropped(|json| drop(
        json["lanes"].as_array_mut().unwrap().remove(3)
    )));
}

#[test]
fn narrowed_is_less_only_where_a_function_compares_the_two() {
    let narrowed = || json!({"posture": "inherited", "narrowed": "it has its own"});
    let inherited = || json!({"posture": "inherited"});
    assert_eq!(
        heading(1, "tools", inherited(), narrowed()),
        "Held less than before"
    );
    assert_eq!(
        heading(1, "steering", inherited(), narrowed()),
        "Less is proven"
    );
    assert_eq!(
        heading(1, "steering", narrowed(), inherited()),
        "Other changes"
    );

    let report = super::everything();
    for document in [report.text(), report.markdown(), report.html()] {
        assert!(!document.contains("less than") && !document.contains("in part"));
    }
}

#[test]
fn a_site_can_supply_an_overridable_cell_or_a_narrowed_restriction_but_no_narrowed_power() {
    let text = edited(|json| {
        let lanes = json["lanes"].as_array_mut().unwrap();
        lanes.retain(|lane| lane["name"] == "helper");
    })
    .text();
    assert!(
        text.ends_with("Held by no lane:\n  steering, web, approval, tools\n"),
        "{text}"
    );
}
