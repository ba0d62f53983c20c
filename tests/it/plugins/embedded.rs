//! The `lanes` block inside a host's own manifest.

use expect_test::expect;
use lane_types::plugins::{LanesBlock, Manifest, Plugins, Problem};
use serde::de::IntoDeserializer;
use serde::de::value::{self, SeqDeserializer};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{ALLOW_ALL, MATRIX, REVIEW, doctor, ids, manifest, policy, problems, summary};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Host {
    title: String,
    #[serde(default)]
    lanes: LanesBlock,
}

fn embed(block: LanesBlock) -> Manifest {
    Manifest::embedded("acme", "plugin.json", block)
}

fn load_json(block: &str) -> Plugins {
    Plugins::load(&MATRIX, [embed(serde_json::from_str(block).unwrap())])
}

#[test]
fn a_block_gives_the_same_report_as_a_file_and_survives_a_round_trip() {
    let host: Host = toml::from_str(&format!("title = 'Acme'{REVIEW}")).unwrap();
    let json = serde_json::to_string(&host).unwrap();
    assert_eq!(serde_json::from_str::<Host>(&json).unwrap(), host);

    let report = Plugins::load(&MATRIX, [embed(host.lanes)]).grant(&[&policy(&[ALLOW_ALL])]);
    assert_eq!(ids(&report), ["acme.review"]);
    assert_eq!(report.to_json(), doctor(REVIEW, &[ALLOW_ALL]).to_json());
}

#[test]
fn a_host_manifest_may_leave_the_block_out() {
    let host: Host = toml::from_str("title = 'Acme'").unwrap();
    let report = Plugins::load(&MATRIX, [embed(host.lanes)]).grant(&[]);
    assert!(report.lanes().is_empty() && report.is_clean());
}

#[test]
fn errors_come_at_once_with_key_paths() {
    let plugins = load_json(
        r#"{
            "stray": {"resume": "own"},
            "custom": {
                "acme.a": {"resume": null, "capabilities": ["gate", "steerng", 1.5]},
                "acme.b": {"resume": "own", "resume": "parent", "participation": "none"},
                "acme.c": {"resume": "own"},
                "acme.c": {"resume": "parent"}
            }
        }"#,
    );
    expect![[r#"
        plugin.json:lanes.stray: lane `stray` is straight under `[lanes]`: nest it under `[lanes.custom]`; did you mean `[lanes.custom.stray]`?
        plugin.json:lanes.custom."acme.a".resume: expected a string, found null
        plugin.json:lanes.custom."acme.a".capabilities[1]: unknown capability `steerng`; did you mean `steering`?
        plugin.json:lanes.custom."acme.a".capabilities[2]: expected a string, found a float
        plugin.json:lanes.custom."acme.b".participation: `participation` is derived from the capabilities: remove it
        plugin.json:lanes.custom."acme.b".resume: `resume` is written twice: keep one (case and outer spaces make no difference)
        plugin.json:lanes.custom."acme.c": `acme.c` is written twice: keep one (case and outer spaces make no difference)
    "#]].assert_eq(&summary(plugins.errors()));
    // Releases of annotate-snippets differ in how far they indent these.
    let shown = plugins.errors()[2].to_string();
    let expected = [
        "error: unknown capability `steerng`",
        "--> plugin.json",
        r#"= at: lanes.custom."acme.a".capabilities[1]"#,
        "= help: did you mean `steering`?",
    ];
    assert!(shown.lines().map(str::trim).eq(expected), "{shown}");
    assert!(plugins.grant(&[]).lanes().is_empty());
}

#[test]
fn a_block_and_a_file_can_contest_an_id() {
    let block = json!({"custom": {"ACME.review": {"resume": "own"}}});
    let block = serde_json::from_value(block).unwrap();
    let report = Plugins::load(&MATRIX, [embed(block), manifest("zed", REVIEW)]).grant(&[]);
    assert!(report.lanes().is_empty());
    expect![[r#"
        plugin.json:lanes.custom."ACME.review": lane `ACME.review` is also claimed by plugin `zed` in zed.toml, so neither gets it
        zed.toml:2:15: lane `acme.review` is also claimed by plugin `acme` in plugin.json, so neither gets it
    "#]].assert_eq(&summary(report.errors()));
}

/// Lists within lists without end, as a format with no limit of its own could give them.
struct Endless;

impl IntoDeserializer<'_> for Endless {
    type Deserializer = SeqDeserializer<std::iter::Once<Self>, value::Error>;

    fn into_deserializer(self) -> Self::Deserializer {
        SeqDeserializer::new(std::iter::once(Self))
    }
}

#[test]
fn a_deeply_nested_block_is_an_error_and_no_overflow() {
    let error = LanesBlock::deserialize(Endless.into_deserializer()).unwrap_err();
    assert_eq!(error.to_string(), "`lanes` is nested over 128 levels deep");

    let nested = |levels| {
        format!(
            "title = ''\nlanes = {}{}",
            "[".repeat(levels),
            "]".repeat(levels)
        )
    };
    let host: Host = toml::from_str(&nested(128)).unwrap();
    let plugins = Plugins::load(&MATRIX, [embed(host.lanes)]);
    assert_eq!(problems(plugins.errors()), [Problem::Shape]);
    assert!(toml::from_str::<Host>(&nested(129)).is_err());
}

#[test]
fn the_limits_hold_for_a_block() {
    let huge = json!({"custom": {"a": {"resume": "x".repeat(1 << 20)}}});
    let plugins = load_json(&huge.to_string());
    assert_eq!(problems(plugins.errors()), [Problem::OverLimit]);

    let lanes = (0..1001).map(|n| (n.to_string(), json!({"resume": "own"})));
    let many = json!({"custom": lanes.collect::<serde_json::Map<_, _>>()});
    let plugins = load_json(&many.to_string());
    let expected = [Problem::OverLimit];
    assert_eq!(problems(plugins.errors()), expected);
}
