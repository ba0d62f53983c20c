//! Policy files and their scopes.

use expect_test::expect;
use lane_types::plugins::{Plugins, Policy, Source};

use super::grants::refusals;
use super::{ALLOW_ALL, MATRIX, REVIEW, doctor, granted, load, manifest, policy, summary};

const REQUESTED: [&str; 4] = ["steering", "hooks", "hook_approvals", "bus"];

#[test]
fn only_the_operators_entry_for_the_plugin_grants() {
    assert_eq!(granted(&doctor(REVIEW, &[ALLOW_ALL])), REQUESTED);
    for policies in [
        &[][..],
        &[""],
        &["", ALLOW_ALL],
        &["plugins.other.allow = ['bus']"],
        &["plugins.ACME.allow = ['bus']"],
        &["lanes.custom.'acme.review'.allow = ['bus']"],
    ] {
        assert!(
            granted(&doctor(REVIEW, policies)).is_empty(),
            "{policies:?}"
        );
    }
}

#[test]
fn a_lane_id_does_not_borrow_another_plugins_grant() {
    let plugins = Plugins::load(&MATRIX, [manifest("rival", REVIEW)]);
    assert!(granted(&plugins.grant(&[&policy(&[ALLOW_ALL])])).is_empty());
}

#[test]
fn a_lanes_entry_narrows_that_lane_alone() {
    let two = REVIEW.to_owned() + &REVIEW.replace("review", "second");
    let text = "plugins.acme.allow = ['bus', 'steering']\n\
                lanes.custom.'acme.review'.allow = ['bus', 'hooks']";
    let report = doctor(&two, &[text]);
    assert!(report.lanes()[0].granted().eq(["bus"]));
    assert!(report.lanes()[1].granted().eq(["steering", "bus"]));
}

#[test]
fn a_later_scope_leaves_alone_what_it_does_not_mention() {
    for scope in [
        "",
        "plugins.other.allow = []",
        "lanes.custom.other.allow = []",
    ] {
        assert_eq!(granted(&doctor(REVIEW, &[ALLOW_ALL, scope])), REQUESTED);
    }
}

#[test]
fn each_refusal_names_the_file_that_made_it() {
    let policies = [
        "plugins.acme.allow = ['bus', 'hooks', 'hook_approvals']",
        "plugins.acme.allow = ['steering', 'hooks', 'hook_approvals']",
        "lanes.custom.'acme.review'.allow = ['steering', 'bus', 'hooks']",
    ];
    let report = doctor(REVIEW, &policies);
    assert_eq!(granted(&report), ["hooks"]);
    expect![[r#"
        steering: refused by operator.toml: not in the plugin's `allow` list
        hook_approvals: refused by scope-2.toml: not in the lane's `allow` list
        bus: refused by scope-1.toml: not in the plugin's `allow` list
    "#]]
    .assert_eq(&refusals(&report));
}

#[test]
fn every_error_comes_at_once() {
    let text = r#"plugin = 1
[plugins.acme]
allow = ["bus", "steerin"]
deny = ["gate"]
[plugins.empty]
[plugins.acme2.beta]
allow = []
[lanes.custom.acme.review]
allow = []
[lanes."acme.other"]
allow = []
[lanes.custom."a b"]
allow = "bus"
[lanes.custom.TWICE]
allow = []
[lanes.custom.twice]
allow = []
"#;
    let policy = policy(&[text]);
    let errors: Vec<_> = policy.errors().cloned().collect();
    expect![[r#"
        operator.toml:1:1: unknown key `plugin`; did you mean `plugins`?
        operator.toml:3:17: unknown capability `steerin`; did you mean `steering`?
        operator.toml:4:1: unknown key `deny`; expected `allow`
        operator.toml:5:10: `empty` has no `allow` list: write `allow = []` to allow nothing
        operator.toml:6:16: `acme2.beta` needs quotes: without them, each dot starts a nested table; did you mean `[plugins."acme2.beta"]`?
        operator.toml:8:20: `acme.review` needs quotes: without them, each dot starts a nested table; did you mean `[lanes.custom."acme.review"]`?
        operator.toml:10:8: lane `acme.other` is straight under `[lanes]`: nest it under `[lanes.custom]`; did you mean `[lanes.custom."acme.other"]`?
        operator.toml:12:15: invalid lane id `a b`: a lane id holds only ASCII letters, digits, `.`, `_` and `-`, not ' '
        operator.toml:13:9: expected a list of capability names, found a string
        operator.toml:16:15: `twice` is written twice: keep one (case and outer spaces make no difference)
    "#]].assert_eq(&summary(&errors));
    assert_eq!(load(REVIEW).grant(&[&policy]).errors(), errors);
}

#[test]
fn a_faulty_file_refuses_everything_wherever_it_stands() {
    let faulty = format!("{ALLOW_ALL}deny = []");
    for policies in [
        [&*faulty, ALLOW_ALL],
        [ALLOW_ALL, &*faulty],
        [ALLOW_ALL, "version = 2"],
    ] {
        let report = doctor(REVIEW, &policies);
        assert!(granted(&report).is_empty());
        assert_eq!(report.errors().len(), 1);
    }
}

#[test]
fn a_missing_operators_file_does_not_promote_the_projects() {
    let folder = tempfile::tempdir().unwrap();
    let missing = Source::read(folder.path().join("operator.toml"));
    let policy = Policy::load(&MATRIX, [missing, Source::new("project.toml", ALLOW_ALL)]);
    let report = load(REVIEW).grant(&[&policy]);
    assert!(granted(&report).is_empty());
    assert_eq!(report.errors().len(), 1);
}

#[test]
fn an_entry_that_matches_nothing_is_a_warning() {
    let scope =
        "plugins.acne.allow = []\nplugins.zed.allow = []\nlanes.custom.'acme.reveiw'.allow = []";
    let report = doctor(REVIEW, &[ALLOW_ALL, scope]);
    assert_eq!(report.errors(), []);
    expect![[r#"
        scope-1.toml:1:9: the entry for plugin `acne` matches no installed plugin, so every power is withheld from any that it nearly matches; did you mean `acme`?
        scope-1.toml:2:9: the entry for plugin `zed` matches no installed plugin
        scope-1.toml:3:14: the entry for lane `acme.reveiw` matches no installed lane, so every power is withheld from any that it nearly matches; did you mean `acme.review`?
    "#]].assert_eq(&summary(report.warnings()));
}

#[test]
fn a_plugin_name_in_another_case_narrows_and_never_grants() {
    let granted = |policies: &[&str]| !granted(&doctor(REVIEW, policies)).is_empty();
    assert!(granted(&[ALLOW_ALL]));
    assert!(!granted(&[ALLOW_ALL, "plugins.Acme.allow = []"]));
    assert!(!granted(&[&ALLOW_ALL.replace("acme", "Acme")]));
}

#[test]
fn a_plugin_that_failed_to_load_still_counts_as_installed() {
    let scope = "lanes.custom.'acme.review'.allow = []";
    let report = doctor(&format!("{REVIEW}colour = 1"), &[ALLOW_ALL, scope]);
    assert_eq!((report.errors().len(), report.warnings().len()), (1, 0));
}
