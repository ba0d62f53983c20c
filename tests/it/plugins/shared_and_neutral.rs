//! A plugin lane keeps every shared field, and is granted a neutral slot or flag like a power.

use expect_test::expect;
use lane_types::plugins::{Plugins, Policy, Report, Source};
use lane_types::{Participation, ResumeAuthority};

use super::{manifest, only_lane};

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub(crate) struct Slots {
        #[capability(shared = 1)]
        pub(crate) client: u8,
        #[capability(shared)]
        pub(crate) metrics: Option<u8>,
        #[capability(shared)]
        pub(crate) verbose: bool,
        #[capability(power, shared)]
        pub(crate) cache: Option<u8>,
        #[capability(neutral)]
        pub(crate) model: &'static str,
        #[capability(neutral)]
        pub(crate) trace: Option<u8>,
        #[capability(neutral)]
        pub(crate) colour: bool,
        #[capability(power, requires(cache))]
        pub(crate) search: Option<u8>,
    }

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Parent)]
        #[inherited(model, trace, colour, search)]
        Fork,
    }
}

fn doctor(lane: &str, allow: &str) -> Report {
    let text = format!("[lanes.custom.go]\nresume = 'parent'\n{lane}");
    let policy = Source::new("policy.toml", format!("plugins.x.allow = [{allow}]"));
    let policy = Policy::load(&turn::MATRIX, [policy]);
    Plugins::load(&turn::MATRIX, [manifest("x", &text)]).grant(&[&policy])
}

fn offer() -> turn::Slots {
    turn::Slots {
        client: 9,
        metrics: Some(2),
        verbose: true,
        cache: Some(3),
        model: "small",
        trace: Some(4),
        colour: true,
        search: Some(5),
    }
}

fn assemble(report: &Report, offer: turn::Slots) -> turn::Assembly {
    let assembled = only_lane(report).assemble(offer, ResumeAuthority::Parent);
    assembled.unwrap().assembly
}

#[test]
fn a_lane_and_its_fork_keep_each_shared_field_as_the_host_offers_it() {
    let all = "['client', 'metrics', 'verbose', 'cache']";
    for lane in [
        String::new(),
        format!("declined = {all}"),
        format!("capabilities = {all}"),
    ] {
        let lane = assemble(&doctor(&lane, ""), offer());
        let fork = turn::lanes::Fork::builder(&lane).resume_parent().build();
        for held in [lane, fork] {
            let shared = (held.client, held.metrics, held.verbose, held.cache);
            assert_eq!(shared, (9, Some(2), true, Some(3)));
        }
    }
}

#[test]
fn a_neutral_slot_or_flag_needs_a_request_and_a_grant() {
    let both = "'trace', 'colour'";
    let request = format!("capabilities = [{both}]");
    for (lane, allow, expected) in [
        (request.as_str(), both, (Some(4), true)),
        (&request, "'colour'", (None, true)),
        (&request, "", (None, false)),
        ("", both, (None, false)),
    ] {
        let report = doctor(lane, allow);
        let held = assemble(&report, offer());
        assert_eq!((held.trace, held.colour), expected, "{report}");
        assert_eq!(held.model, "small");
        let participation = only_lane(&report).granted_participation();
        assert_eq!(participation, Participation::None);
    }
}

#[test]
fn a_power_needs_no_request_for_a_shared_field_and_goes_if_the_host_offers_none() {
    let report = doctor("capabilities = ['search']", "'search'");
    assert_eq!(assemble(&report, offer()).search, Some(5));
    let without_cache = turn::Slots {
        cache: None,
        ..offer()
    };
    assert_eq!(assemble(&report, without_cache).search, None);
}

#[test]
fn the_doctor_lists_shared_fields_once_and_warns_of_an_attempt_to_go_without_one() {
    let lanes = "capabilities = ['trace', 'colour', 'cache']\ndeclined = ['metrics']\n\
                 [lanes.custom.other]\nresume = 'parent'";
    let report = doctor(lanes, "'trace'");
    expect![[r#"
        go (plugin x, resume parent)
          requested      trace, colour
          granted        trace
          withheld       colour, refused by policy.toml: not in the plugin's `allow` list
          kept           model
          defaulted      search
          participation  none requested, none granted

        other (plugin x, resume parent)
          requested      nothing
          granted        nothing
          kept           model
          defaulted      trace, colour, search
          participation  none requested, none granted

        Every lane keeps the shared fields: client, metrics, verbose, cache

        warning: `metrics` is a shared field, so the lane keeps it: remove it from `declined`
         --> x.toml:4:13
          |
        4 | declined = ['metrics']
          |             ^^^^^^^^^
          |
          = at: lanes.custom.go.declined[0]

        2 plugin lanes checked at load, not by the compiler: 1 withheld, 4 defaulted, 1 warning, 0 errors"#]].assert_eq(&report.to_string());

    let json = serde_json::to_value(&report).unwrap();
    let kept = ["client", "metrics", "verbose", "cache", "model"];
    assert_eq!(json["lanes"][0]["kept"], serde_json::json!(kept));
}
