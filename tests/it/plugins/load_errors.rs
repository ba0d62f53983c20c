//! Each mistake that a manifest can hold.

use expect_test::{Expect, expect};
use lane_types::plugins::{Problem, Suggestion};

use super::{REVIEW, ids, lane, load, problems, summary};

/// Checks the errors of a manifest, and that they stop its valid lane too.
#[track_caller]
fn check(text: &str, expected: &Expect) {
    let plugins = load(&format!("{text}\n{REVIEW}"));
    expected.assert_eq(&summary(plugins.errors()));
    assert_eq!(ids(&plugins.grant(&[])), [""; 0]);
}

#[test]
fn an_error_has_a_type_a_place_an_excerpt_and_a_suggestion() {
    let plugins =
        load("[lanes.custom.\"a.b\"]\nresume = 'own'\ncapabilities = ['gate', 'steerng']");
    let [error] = plugins.errors() else {
        panic!("{plugins:?}")
    };
    assert_eq!(error.problem(), Problem::Capability);
    let place = (error.file(), error.line(), error.column());
    assert_eq!(place, ("acme.toml", Some(3), Some(25)));
    assert_eq!(error.excerpt(), Some("capabilities = ['gate', 'steerng']"));
    let steering = Suggestion::Write("steering".into());
    assert_eq!(error.suggestion(), Some(&steering));
    expect![[r#"
        error: unknown capability `steerng`
         --> acme.toml:3:25
          |
        3 | capabilities = ['gate', 'steerng']
          |                         ^^^^^^^^^
          |
          = at: lanes.custom."a.b".capabilities[1]
          = help: did you mean `steering`?"#]]
    .assert_eq(&error.to_string());
}

#[test]
fn every_mistake_comes_at_once_in_the_order_of_the_file() {
    let text = r#"[lanes.custom.z]
capabilities = ["bus", "gate", "hook_approvals", "teleport"]
declined = ["gate", "hoks"]
participation = "observer"
blockng = false

[lanes.custom.a]
resume = "parnet"
"#;
    check(
        text,
        &expect![[r#"
        acme.toml:1:15: lane `z` has no `resume`; expected one of `own`, `parent`
        acme.toml:2:17: `bus` is called synchronously (sync_only), so a blocking lane cannot hold it: write `blocking = false` if the lane's handlers never block or await
        acme.toml:2:32: `hook_approvals` requires `hooks`: request that too
        acme.toml:2:50: unknown capability `teleport`; expected one of `gate`, `steering`, `approval_log`, `hooks`, `hook_approvals`, `bus`
        acme.toml:3:13: `gate` is both requested and declined: remove it from one list
        acme.toml:3:21: unknown capability `hoks`; did you mean `hooks`?
        acme.toml:4:1: `participation` is derived from the capabilities: remove it
        acme.toml:5:1: unknown key `blockng`; did you mean `blocking`?
        acme.toml:8:10: unknown `resume` value `parnet`; did you mean `parent`?
    "#]],
    );
}

#[test]
fn a_builtin_name_is_reserved_in_every_spelling() {
    for (id, builtin) in [
        ("lead", "lead"),
        ("LEAD", "lead"),
        (" lead ", "lead"),
        ("Subagent-Fork", "subagent_fork"),
        ("subagentfork", "subagent_fork"),
        ("batch", "batch"),
    ] {
        let plugins = load(&lane(id));
        assert_eq!(problems(plugins.errors()), [Problem::InvalidId]);
        assert!(summary(plugins.errors()).contains(&format!("the builtin lane `{builtin}`")));
        assert!(plugins.grant(&[]).lanes().is_empty());
    }
    assert_eq!(ids(&load(&lane("acme.lead")).grant(&[])), ["acme.lead"]);
}

#[test]
fn invalid_ids() {
    let text = ["", "-a", ".a", "a b", "a/b", "läne", &"a".repeat(65)].map(lane);
    check(
        &text.concat(),
        &expect![[r#"
        acme.toml:1:15: invalid lane id ``: a lane id cannot be empty
        acme.toml:3:15: invalid lane id `-a`: a lane id starts with a letter or digit, not '-'
        acme.toml:5:15: invalid lane id `.a`: a lane id starts with a letter or digit, not '.'
        acme.toml:7:15: invalid lane id `a b`: a lane id holds only ASCII letters, digits, `.`, `_` and `-`, not ' '
        acme.toml:9:15: invalid lane id `a/b`: a lane id holds only ASCII letters, digits, `.`, `_` and `-`, not '/'
        acme.toml:11:15: invalid lane id `läne`: a lane id holds only ASCII letters, digits, `.`, `_` and `-`, not 'ä'
        acme.toml:13:15: invalid lane id `aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa`: a lane id has at most 64 characters, not 65
    "#]],
    );
    let longest = "9".repeat(64);
    assert_eq!(ids(&load(&lane(&longest)).grant(&[])), [longest]);
}

#[test]
fn resume_must_name_an_authority_that_the_engine_has_a_handle_for() {
    let text = "[lanes.custom]\na = {}\nb.resume = 'redispatch'\nc.resume = 'never'\nd.resume = 1";
    check(
        text,
        &expect![[r#"
        acme.toml:2:1: lane `a` has no `resume`; expected one of `own`, `parent`
        acme.toml:3:12: this engine has no handle for `resume = "redispatch"`; expected one of `own`, `parent`
        acme.toml:4:12: unknown `resume` value `never`; expected one of `own`, `parent`
        acme.toml:5:12: expected a string, found an integer
    "#]],
    );
}

#[test]
fn a_lane_blocks_unless_it_says_otherwise() {
    let text = "[lanes.custom]
a = { resume = 'own', capabilities = ['bus'] }
b = { resume = 'own', capabilities = ['bus'], blocking = true }
c = { resume = 'own', capabilities = ['bus'], blocking = false }
d = { resume = 'own', declined = ['bus'] }";
    check(
        text,
        &expect![[r#"
        acme.toml:2:39: `bus` is called synchronously (sync_only), so a blocking lane cannot hold it: write `blocking = false` if the lane's handlers never block or await
        acme.toml:3:39: `bus` is called synchronously (sync_only), so a blocking lane cannot hold it: write `blocking = false` if the lane's handlers never block or await
    "#]],
    );
}

#[test]
fn wrong_types_do_not_cascade() {
    let text = "[lanes.custom]
a = 'own'
b = { resume = 'own', capabilities = 'bus', declined = [1, ['gate']] }
c = { resume = 'own', capabilities = ['bus'], blocking = 'false' }
d = { resume = 'own', capabilities = { bus = true } }
e = [{ resume = 'own' }]";
    check(
        text,
        &expect![[r#"
        acme.toml:2:5: expected a table, found a string
        acme.toml:3:38: expected a list of capability names, found a string
        acme.toml:3:57: expected a string, found an integer
        acme.toml:3:60: expected a string, found a list
        acme.toml:4:58: expected `true` or `false`, found a string
        acme.toml:5:38: expected a list of capability names, found a table
        acme.toml:6:5: expected a table, found a list
    "#]],
    );
    let texts = ["lanes = 1", "[[lanes]]", "[[lanes.custom]]"];
    expect![[r#"
        acme.toml:1:9: expected a table, found an integer
        acme.toml:1:1: expected a table, found a list
        acme.toml:1:1: expected a table, found a list
    "#]]
    .assert_eq(&texts.map(|text| summary(load(text).errors())).concat());
}

#[test]
fn a_lane_straight_under_lanes_is_told_to_nest() {
    let text = r#"[lanes."acme.one"]
resume = "own"
[lanes.acme.two]
resume = "own"
[lanes.customer]
resume = "own"
[lanes.costum.three]
resume = "own""#;
    check(
        text,
        &expect![[r#"
        acme.toml:1:8: lane `acme.one` is straight under `[lanes]`: nest it under `[lanes.custom]`; did you mean `[lanes.custom."acme.one"]`?
        acme.toml:3:13: lane `acme.two` is straight under `[lanes]`: nest it under `[lanes.custom]`; did you mean `[lanes.custom."acme.two"]`?
        acme.toml:5:8: lane `customer` is straight under `[lanes]`: nest it under `[lanes.custom]`; did you mean `[lanes.custom.customer]`?
        acme.toml:7:8: unknown key `costum`; did you mean `custom`?
    "#]],
    );
}

#[test]
fn an_id_without_its_quotes_is_told_so_and_nothing_else() {
    let text = r#"[lanes.custom.acme.one]
resume = "own"
[lanes.custom.acme.deep.two]
resume = "own"
[lanes.custom.acme.resume]
resume = "own"
[lanes.custom.zed]
resume = "own"
[lanes.custom.zed.three]
resume = "own""#;
    check(
        text,
        &expect![[r#"
        acme.toml:1:20: `acme.one` needs quotes: without them, each dot starts a nested table; did you mean `[lanes.custom."acme.one"]`?
        acme.toml:3:25: `acme.deep.two` needs quotes: without them, each dot starts a nested table; did you mean `[lanes.custom."acme.deep.two"]`?
        acme.toml:5:20: `acme.resume` needs quotes: without them, each dot starts a nested table; did you mean `[lanes.custom."acme.resume"]`?
        acme.toml:9:19: `zed.three` needs quotes: without them, each dot starts a nested table; did you mean `[lanes.custom."zed.three"]`?
    "#]],
    );
}

#[test]
fn a_manifest_cannot_name_itself_or_add_keys() {
    let text = "plugin = 'trusted'\nlane = 1\n[lanes.custom.a]\nresume = 'own'\n[lanes.custom.a.options]\ncolour = 1";
    check(
        text,
        &expect![[r#"
        acme.toml:1:1: unknown key `plugin`: a manifest cannot name itself, the host names its plugin
        acme.toml:2:1: unknown key `lane`; did you mean `lanes`?
        acme.toml:5:17: unknown key `options`; expected one of `resume`, `capabilities`, `declined`, `blocking`
    "#]],
    );
}

#[test]
fn two_spellings_of_one_key_or_id_are_refused() {
    let text = format!("{}Resume = 'parent'\n{}", lane("a"), lane("A"));
    check(
        &text,
        &expect![[r#"
        acme.toml:3:1: `Resume` is written twice: keep one (case and outer spaces make no difference)
        acme.toml:4:15: `A` is written twice: keep one (case and outer spaces make no difference)
    "#]],
    );
}

#[test]
fn each_broken_line_is_reported_once() {
    let text = "[lanes.custom.a]\nresume = own\ncapabilities = [“bus” “gate”]\nblocking = False\n[lanes.custom.a]";
    check(
        text,
        &expect![[r#"
        acme.toml:2:10: invalid TOML: string values must be quoted, expected literal string
        acme.toml:3:17: invalid TOML: a curly quote: type a straight one
        acme.toml:4:12: invalid TOML: invalid boolean, expected `false`
        acme.toml:5:15: invalid TOML: duplicate key
    "#]],
    );
}

#[test]
fn only_version_1_is_read() {
    assert_eq!(load(&format!("version = 1{REVIEW}")).errors(), []);
    check(
        "version = 2\nnew_key = true",
        &expect![[r#"
        acme.toml:1:11: the file is in version 2 of the format, and this engine reads version 1
    "#]],
    );
    check(
        "version = '0.3.1'",
        &expect![[r#"
        acme.toml:1:11: expected the format's version, 1, found a string
    "#]],
    );
}
