//! What authorizers make of requests.

use std::{cell::RefCell, error::Error};

use expect_test::expect;
use lane_types::plugins::{Authorizer, Grant, Report, Request, Verdict};
use lane_types::{Participation, ResumeAuthority};
use static_assertions::{assert_impl_all, assert_not_impl_any};

use super::{ALLOW_ALL, REVIEW, doctor, granted, load, only_lane, policy};

assert_impl_all!(Grant: Send, Sync, Clone);
assert_not_impl_any!(Grant: Default, serde::de::DeserializeOwned);
assert_not_impl_any!(Report: Default, serde::de::DeserializeOwned);

type Answer = Result<Verdict, Box<dyn Error + Send + Sync>>;

struct Named<F>(&'static str, F);

impl<F: Fn(Request<'_>) -> Answer> Authorizer for Named<F> {
    fn name(&self) -> &str {
        self.0
    }

    fn authorize(&self, request: Request<'_>) -> Answer {
        self.1(request)
    }
}

pub(super) fn authorizer(
    name: &'static str,
    answer: impl Fn(Request<'_>) -> Answer,
) -> impl Authorizer {
    Named(name, answer)
}

pub(super) fn refusals(report: &Report) -> String {
    let withheld = only_lane(report).withheld();
    let lines = withheld.map(|(capability, refusal)| format!("{capability}: {refusal}\n"));
    lines.collect::<Vec<_>>().concat()
}

#[test]
fn a_grant_sorts_every_capability() {
    let report = doctor(
        REVIEW,
        &["plugins.acme.allow = ['bus', 'gate', 'approval_log']"],
    );
    let grant = only_lane(&report);
    assert_eq!((grant.plugin(), grant.is_blocking()), ("acme", false));
    assert_eq!(grant.authority(), ResumeAuthority::Parent);
    assert!(
        grant
            .requested()
            .eq(["steering", "hooks", "hook_approvals", "bus"])
    );
    assert!(grant.granted().eq(["bus"]));
    assert!(grant.declined().eq(["gate"]));
    assert!(grant.defaulted().eq(["approval_log"]));
}

#[test]
fn with_no_authorizer_nothing_is_granted() {
    let report = load(REVIEW).grant(&[]);
    assert!(granted(&report).is_empty());
    expect![[r#"
        steering: refused by host: no policy or other authorizer is set
        hooks: refused by host: no policy or other authorizer is set
        hook_approvals: refused by host: no policy or other authorizer is set
        bus: refused by host: no policy or other authorizer is set
    "#]]
    .assert_eq(&refusals(&report));
}

#[test]
fn an_authorizer_sees_the_plugin_the_lane_and_each_requested_capability() {
    let seen = RefCell::new(Vec::new());
    let witness = authorizer("witness", |it| {
        let request = format!("{} {} {}", it.plugin, it.lane, it.capability.name);
        seen.borrow_mut().push(request);
        Ok(Verdict::Allow)
    });
    let report = load(REVIEW).grant(&[&witness]);
    let names = ["steering", "hooks", "hook_approvals", "bus"];
    assert_eq!(granted(&report), names);
    assert_eq!(
        *seen.borrow(),
        names.map(|it| format!("acme acme.review {it}"))
    );
}

#[test]
fn further_authorizers_narrow_and_one_that_fails_refuses() {
    let quota = authorizer("quota", |it| match it.capability.name {
        "steering" => Ok(Verdict::Refuse("over quota".into())),
        "bus" => Err("timed out".into()),
        _ => Ok(Verdict::Allow),
    });
    let report = load(REVIEW).grant(&[&policy(&[ALLOW_ALL]), &quota]);
    assert_eq!(granted(&report), ["hooks", "hook_approvals"]);
    expect![[r#"
        steering: refused by quota: over quota
        bus: refused by quota: it failed: timed out
    "#]]
    .assert_eq(&refusals(&report));
}

#[test]
fn a_lenient_authorizer_widens_nothing_wherever_it_stands() {
    let lenient = authorizer("lenient", |_| Ok(Verdict::Allow));
    let silent = policy(&[""]);
    assert!(granted(&load(REVIEW).grant(&[&lenient, &silent])).is_empty());
    assert!(granted(&load(REVIEW).grant(&[&silent, &lenient])).is_empty());
}

#[test]
fn withholding_follows_a_chain_of_requirements() {
    let manifest = "[lanes.custom.a]\nresume = 'own'\n\
                    capabilities = ['approval_log', 'hook_approvals', 'hooks', 'gate']";
    let report = doctor(manifest, &[&ALLOW_ALL.replace("\"hooks\",", "")]);
    assert_eq!(granted(&report), ["gate"]);
    expect![[r#"
        approval_log: refused by operator.toml: it requires `hook_approvals`, which was withheld
        hooks: refused by operator.toml: not in the plugin's `allow` list
        hook_approvals: refused by operator.toml: it requires `hooks`, which was withheld
    "#]]
    .assert_eq(&refusals(&report));
}

#[test]
fn participation_is_the_furthest_of_the_capabilities() {
    let manifest = "[lanes.custom.a]\nresume = 'own'\nblocking = false\n\
                    capabilities = ['gate', 'steering', 'bus']";
    for (allow, expected) in [
        ("", Participation::None),
        ("'bus'", Participation::Observer),
        ("'bus', 'steering'", Participation::Steering),
        ("'bus', 'gate'", Participation::Arbiter),
    ] {
        let report = doctor(manifest, &[&format!("plugins.acme.allow = [{allow}]")]);
        let grant = only_lane(&report);
        assert_eq!(grant.requested_participation(), Participation::Arbiter);
        assert_eq!(grant.granted_participation(), expected);
    }
}
