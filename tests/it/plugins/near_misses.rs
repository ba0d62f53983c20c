//! A misspelt policy entry withholds everything from what it nearly names.

use std::error::Error;

use expect_test::expect;
use lane_types::plugins::{Authorizer, Plugins, Report, Request, Verdict};

use super::grants::{authorizer, refusals};
use super::{ALLOW_ALL, MATRIX, REVIEW, doctor, granted, load, manifest, policy, summary};

fn lane_entry(id: &str) -> String {
    format!("lanes.custom.'{id}'.allow = ['bus']\n")
}

fn plugin_entry(name: &str) -> String {
    format!("plugins.'{name}'.allow = ['bus']\n")
}

fn counts(report: &Report) -> Vec<usize> {
    report
        .lanes()
        .iter()
        .map(|it| it.granted().count())
        .collect()
}

#[test]
fn it_says_why() {
    let report = doctor(REVIEW, &[ALLOW_ALL, &lane_entry("acme.reveiw")]);
    expect![[r#"
        steering: refused by scope-1.toml: the entry `acme.reveiw` looks like a misspelling of `acme.review`
        hooks: refused by scope-1.toml: the entry `acme.reveiw` looks like a misspelling of `acme.review`
        hook_approvals: refused by scope-1.toml: the entry `acme.reveiw` looks like a misspelling of `acme.review`
        bus: refused by scope-1.toml: the entry `acme.reveiw` looks like a misspelling of `acme.review`
        scope-1.toml:1:14: the entry for lane `acme.reveiw` matches no installed lane, so every power is withheld from any that it nearly matches; did you mean `acme.review`?
    "#]].assert_eq(&(refusals(&report) + &summary(report.warnings())));
    assert_eq!(report.errors(), []);
}

#[test]
fn each_slip_of_the_hand_counts() {
    let lanes = [
        "acme.reveiw",
        "acme.reviews",
        "acme.revew",
        "acme.rewiev",
        "ACME-review",
        "acmereview",
        "cme.review",
    ];
    let plugins = ["acne", "amce", "acm", "acmes", "äcme"];
    for entry in lanes
        .map(lane_entry)
        .into_iter()
        .chain(plugins.map(plugin_entry))
    {
        assert_eq!(
            granted(&doctor(REVIEW, &[ALLOW_ALL, &entry])),
            [""; 0],
            "{entry}"
        );
    }
    let operator = lane_entry("acme.reveiw") + ALLOW_ALL;
    assert_eq!(granted(&doctor(REVIEW, &[&operator])), [""; 0]);
}

#[test]
fn an_entry_for_something_else_takes_nothing() {
    let lanes = ["acme.deploy", "acme.rev", "zed.review"].map(lane_entry);
    for entry in lanes
        .into_iter()
        .chain(["zed", "ac", "acme-tools"].map(plugin_entry))
    {
        let report = doctor(REVIEW, &[ALLOW_ALL, &entry]);
        assert_eq!(
            (counts(&report), report.warnings().len()),
            (vec![4], 1),
            "{entry}"
        );
    }
}

#[test]
fn only_the_nearest_lane_loses_and_an_exact_match_is_no_miss() {
    let both = REVIEW.to_owned() + &REVIEW.replace("review", "preview");
    let counts = |id| counts(&doctor(&both, &[ALLOW_ALL, &lane_entry(id)]));
    assert_eq!(counts("acme.reveiw"), [4, 0]);
    assert_eq!(counts("acme.preview"), [1, 4]);
    assert_eq!(counts("acme.xreview"), [0, 0]);
}

#[test]
fn an_entry_that_only_grants_spares_a_plugin_with_its_own() {
    let operator = format!("{ALLOW_ALL}[plugins.acme2]\nallow = []");
    assert_eq!(counts(&doctor(REVIEW, &[&operator])), [4]);
    let misspelt = refusals(&doctor(REVIEW, &[&plugin_entry("acne")]));
    assert!(
        misspelt.contains("`acne` looks like a misspelling of `acme`"),
        "{misspelt}"
    );
}

#[test]
fn it_is_found_behind_any_number_of_other_entries() {
    let others = (0..11_000).map(|n| lane_entry(&format!("a{n}")));
    let scope: String = others.chain([lane_entry("acme.reveiw")]).collect();
    assert_eq!(counts(&doctor(REVIEW, &[ALLOW_ALL, &scope])), [0]);
}

#[test]
fn one_policy_follows_what_is_installed() {
    let policy = policy(&[ALLOW_ALL, &lane_entry("acme.preview")]);
    let both = REVIEW.to_owned() + &REVIEW.replace("review", "preview");
    let both = Plugins::load(&MATRIX, [manifest("acme", &both)]);
    for _ in 0..2 {
        assert_eq!(counts(&load(REVIEW).grant(&[&policy])), [0]);
        assert_eq!(counts(&both.grant(&[&policy])), [1, 4]);
    }
}

#[test]
fn it_holds_through_a_wrapper_and_for_a_request_made_by_hand()
-> Result<(), Box<dyn Error + Send + Sync>> {
    let policy = policy(&[ALLOW_ALL, &lane_entry("acme.reveiw")]);
    let wrapper = authorizer("wrapper", |request| policy.authorize(request));
    assert_eq!(counts(&load(REVIEW).grant(&[&wrapper])), [0]);

    let (id, bus) = ("acme.review".parse()?, MATRIX.capability("bus").unwrap());
    assert_ne!(
        policy.authorize(Request::new("acme", &id, bus))?,
        Verdict::Allow
    );
    Ok(())
}
