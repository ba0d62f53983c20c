//! No manifest or policy takes a restriction or a value from a lane.

#![allow(dead_code, reason = "the tests read only some of the fields")]

use expect_test::expect;
use lane_types::plugins::{Manifest, Plugins, Policy, Problem, Report, Source, Verdict};
use lane_types::{Matrix, Participation, Posture, Presence, ResumeAuthority};

use super::grants::authorizer;
use super::{manifest, only_lane, problems, summary};

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub(crate) struct Slots {
        #[capability(restriction)]
        pub(crate) sandbox: Option<&'static str>,
        #[capability(restriction)]
        pub(crate) budget: Option<u32>,
        #[capability(power, replaceable, requires(sandbox))]
        pub(crate) shell: Option<&'static str>,
        #[capability(participation = observer)]
        pub(crate) web: bool,
        #[capability(restriction, requires(web))]
        pub(crate) safe_search: bool,
        pub(crate) model: &'static str,
    }

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Parent)]
        #[inherited(sandbox, budget, web, safe_search, model)]
        #[inherited(shell, narrowed = "it has a shell of its own")]
        Fork,
    }
}

const ALLOW_ALL: &str = "'shell', 'web'";

fn doctor(matrix: &'static Matrix, lane: &str, allow: &str) -> Report {
    let text = format!("[lanes.custom.go]\nresume = 'parent'\n{lane}");
    let policy = Source::new("policy.toml", format!("plugins.x.allow = [{allow}]"));
    Plugins::load(matrix, [manifest("x", &text)]).grant(&[&Policy::load(matrix, [policy])])
}

fn offer() -> turn::Slots {
    turn::Slots {
        sandbox: Some("read-only"),
        budget: Some(5),
        shell: Some("sh"),
        web: true,
        safe_search: true,
        model: "small",
    }
}

fn assemble(report: &Report, offer: turn::Slots) -> (turn::Assembly, Vec<&'static str>) {
    let assembled = only_lane(report).assemble(offer, ResumeAuthority::Parent);
    assembled.map(|it| (it.assembly, it.unoffered)).unwrap()
}

#[test]
fn a_lane_and_its_fork_keep_their_limits_and_get_nothing_that_was_withheld() {
    for lane in [
        "capabilities = ['budget', 'shell']\ndeclined = ['sandbox']",
        "declined = ['sandbox', 'budget', 'safe_search', 'model']",
        "capabilities = ['sandbox', 'budget', 'safe_search', 'model']",
        "",
    ] {
        let (lane, unoffered) = assemble(&doctor(&turn::MATRIX, lane, ""), offer());
        let fork = turn::lanes::Fork::builder(&lane)
            .shell("sh")
            .resume_parent()
            .build();
        for held in [lane, fork] {
            assert_eq!(held.names(), ["sandbox", "budget", "safe_search"]);
            assert_eq!((held.budget, held.model), (Some(5), "small"));
        }
        assert!(unoffered.is_empty());
    }
}

#[test]
fn declining_one_loads_with_a_warning() {
    let lane =
        "capabilities = ['web', 'budget']\ndeclined = ['shell', 'sandbox', 'model', 'model']";
    let report = doctor(&turn::MATRIX, lane, ALLOW_ALL);
    expect![[r#"
        go (plugin x, resume parent)
          requested      web
          granted        web
          kept           sandbox, budget, safe_search, model
          declined       shell
          participation  observer requested, observer granted

        warning: `sandbox` is a restriction, so the lane keeps it: remove it from `declined`
         --> x.toml:4:22
          |
        4 | declined = ['shell', 'sandbox', 'model', 'model']
          |                      ^^^^^^^^^
          |
          = at: lanes.custom.go.declined[1]

        warning: `model` is a value, so the lane keeps it: remove it from `declined`
         --> x.toml:4:33
          |
        4 | declined = ['shell', 'sandbox', 'model', 'model']
          |                                 ^^^^^^^
          |
          = at: lanes.custom.go.declined[2]

        1 plugin lane checked at load, not by the compiler: 0 withheld, 0 defaulted, 2 warnings, 0 errors"#]].assert_eq(&report.to_string());
    assert!(report.is_clean());
    let json = serde_json::to_value(&report).unwrap();
    assert_eq!(
        json["lanes"][0]["kept"],
        serde_json::json!(["sandbox", "budget", "safe_search", "model"])
    );
}

#[test]
fn no_authorizer_is_asked_about_one_and_none_counts_toward_participation() {
    let text = "lanes.custom.go = { resume = 'own', capabilities = ['budget', 'model'] }";
    let unasked = authorizer("unasked", |it| -> Result<Verdict, _> { panic!("{it:?}") });
    let report = Plugins::load(&turn::MATRIX, [manifest("x", text)]).grant(&[&unasked]);
    assert_eq!(
        only_lane(&report).requested_participation(),
        Participation::None
    );
}

#[test]
fn its_cell_is_kept_and_a_value_is_always_there() {
    let rows = doctor(&turn::MATRIX, "", "").rows();
    let kept = rows[0].cells().filter(|it| it.posture == Posture::Kept);
    let (sometimes, always) = (Presence::Sometimes, Presence::Always);
    assert!(
        kept.map(|it| it.presence)
            .eq([sometimes, sometimes, sometimes, always])
    );
}

#[test]
fn a_power_needs_no_request_for_a_restriction_and_goes_if_the_host_offers_none() {
    let report = doctor(&turn::MATRIX, "capabilities = ['shell', 'web']", ALLOW_ALL);
    let (lane, _) = assemble(&report, offer());
    assert_eq!((lane.shell, lane.web), (Some("sh"), true));

    let (lane, unoffered) = assemble(
        &report,
        turn::Slots {
            sandbox: None,
            web: false,
            ..offer()
        },
    );
    assert_eq!(lane.names(), ["budget", "safe_search"]);
    assert_eq!(unoffered, ["shell", "web"]);
}

#[lane_types::lane_matrix]
mod synchronous {
    #[capabilities]
    pub(crate) struct Slots {
        #[capability(restriction, sync_only)]
        gate: Option<()>,
        #[capability(sync_only)]
        clock: u8,
    }

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Own)]
        #[bound(gate, clock)]
        Lead,
    }
}

#[test]
fn a_blocking_lane_cannot_shed_one_that_is_sync_only() {
    let doctor = |lane| doctor(&synchronous::MATRIX, lane, "");
    assert!(
        only_lane(&doctor("blocking = false"))
            .kept()
            .eq(["gate", "clock"])
    );
    let errors = ["", "blocking = true\ndeclined = ['gate']"].map(|lane| {
        let report = doctor(lane);
        assert!(report.lanes().is_empty());
        summary(report.errors())
    });
    expect![[r#"
        x.toml:1:15: every plugin lane keeps the restriction `gate`, which is called synchronously (sync_only), so this lane may not block: write `blocking = false` if the lane's handlers never block or await
        x.toml:1:15: every plugin lane keeps the value `clock`, which is called synchronously (sync_only), so this lane may not block: write `blocking = false` if the lane's handlers never block or await
        x.toml:3:12: every plugin lane keeps the restriction `gate`, which is called synchronously (sync_only), so this lane may not block: write `blocking = false` if the lane's handlers never block or await
        x.toml:3:12: every plugin lane keeps the value `clock`, which is called synchronously (sync_only), so this lane may not block: write `blocking = false` if the lane's handlers never block or await
    "#]].assert_eq(&errors.concat());
}

#[lane_types::lane_matrix]
mod undecided {
    #[capabilities]
    pub(crate) struct Slots {
        sandbox: Option<()>,
        #[capability(power)]
        shell: Option<()>,
        web: bool,
        model: u8,
    }

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Own)]
        #[bound(sandbox, shell, web, model)]
        Lead,
    }
}

#[test]
fn nothing_loads_until_each_slot_and_flag_has_an_effect() {
    let report = doctor(&undecided::MATRIX, "capabilities = ['shell']", "'shell'");
    assert!(report.lanes().is_empty());
    expect![[r#"
        mod undecided:: no plugin lane loads until the engine says what holding `sandbox` does: write `#[capability(power)]` on it if it lets a turn do more, `#[capability(restriction)]` if less, or `#[capability(neutral)]` if neither
        mod undecided:: no plugin lane loads until the engine says what holding `web` does: write `#[capability(power)]` on it if it lets a turn do more, `#[capability(restriction)]` if less, or `#[capability(neutral)]` if neither
    "#]].assert_eq(&summary(report.errors()));

    let none = Plugins::load(&undecided::MATRIX, Vec::<Manifest>::new());
    assert_eq!(problems(none.errors()), [Problem::Declaration; 2]);
}
