//! What one plugin's manifest can and cannot do to another's lanes.

use expect_test::expect;
use lane_types::plugins::{Manifest, Plugins, Problem, Source};

use super::{MATRIX, REVIEW, ids, lane, manifest, problems, summary};

#[test]
fn a_faulty_or_missing_manifest_stops_no_other_plugin() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("latin1.toml"), b"# caf\xe9").unwrap();
    let manifests = [
        manifest("acme", REVIEW),
        manifest("broken", "[lanes.custom.a]"),
        Manifest::new("gone", Source::read(path("gone.toml"))),
        Manifest::new("latin1", Source::read(path("latin1.toml"))),
    ];
    let report = Plugins::load(&MATRIX, manifests).grant(&[]);
    assert_eq!(ids(&report), ["acme.review"]);
    let expected = [Problem::Resume, Problem::Unreadable, Problem::Unreadable];
    assert_eq!(problems(report.errors()), expected);
    assert!(report.errors()[2].message().contains("not UTF-8"));
}

#[test]
fn a_contested_id_alone_is_dropped_from_both() {
    let manifests = [
        manifest("acme", &(lane("acme.own") + &lane("shared"))),
        manifest("zed", &(lane("SHARED") + &lane("zed.own"))),
    ];
    let report = Plugins::load(&MATRIX, manifests).grant(&[]);
    assert_eq!(ids(&report), ["acme.own", "zed.own"]);
    expect![[r#"
        acme.toml:3:15: lane `shared` is also claimed by plugin `zed` in zed.toml, so neither gets it
        zed.toml:1:15: lane `SHARED` is also claimed by plugin `acme` in acme.toml, so neither gets it
    "#]].assert_eq(&summary(report.errors()));
}

#[test]
fn breaking_a_plugin_does_not_hand_its_lane_to_a_rival() {
    let manifests = [
        manifest("acme", &(lane("shared") + "colour = 1")),
        manifest("zed", &(lane("shared") + &lane("zed.own"))),
    ];
    let report = Plugins::load(&MATRIX, manifests).grant(&[]);
    assert_eq!(ids(&report), ["zed.own"]);
}
