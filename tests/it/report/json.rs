//! The stored form, and reading it back.

use expect_test::expect;
use lane_tests::report::generated;
use lane_types::Posture;
use lane_types::report::{Error, Report, Snapshot};
use proptest::prelude::*;
use serde_json::json;

use super::{everything, users_text::seeded};

/// Written by the first release. It must always open, so never regenerate it.
const VERSION_1: &str = include_str!("samples/version-1.json");

/// The declaration that the file was written from, which lacked a word that today's rule asks for.
fn as_first_declared() -> Report {
    super::edited(&everything(), |json| {
        json["capabilities"][1]["replaceable"] = false.into();
    })
}

#[test]
fn a_version_1_file_opens() {
    let snapshot = Snapshot::from_json(VERSION_1).unwrap();
    assert_eq!(as_first_declared().diff(&snapshot).changes(), []);
    assert_eq!(
        snapshot.cell("lead", "gate").unwrap().posture,
        Posture::Bound
    );
    assert_eq!(snapshot.cell("batch", "gate"), None);
}

#[test]
fn what_version_1_could_not_say_is_no_change() {
    let old = Snapshot::from_json(VERSION_1).unwrap();
    let changes = |effect: &str| {
        let new = super::edited(&as_first_declared(), |json| {
            json["capabilities"][0]["effect"] = effect.into();
            json["lanes"][1]["cells"]["gate"]["presence"] = "always".into();
        });
        let back = Report::from(old.clone());
        [
            new.diff(&old).changes().len(),
            back.diff(new.snapshot()).changes().len(),
        ]
    };
    assert_eq!([changes("power"), changes("restriction")], [[0, 0], [1, 1]]);
}

#[test]
fn a_narrowed_cell_is_a_kind_of_inherited() {
    let json: serde_json::Value = serde_json::from_str(&everything().json()).unwrap();
    let cells = &json["lanes"][1]["cells"];
    assert_eq!(
        cells["gate"],
        json!({"posture": "inherited", "presence": "sometimes"})
    );
    assert_eq!(
        cells["hooks"],
        json!({"posture": "inherited", "narrowed": "only the read-only hooks", "presence": "sometimes"})
    );
}

#[test]
fn every_format_is_the_same_after_a_round_trip() {
    let report = Report::new(&generated(24, 36));
    let copy = Report::from(Snapshot::from_json(&report.json()).unwrap());
    for format in [Report::text, Report::markdown, Report::json, Report::html] {
        assert_eq!(format(&copy), format(&report));
    }
}

#[test]
fn a_file_as_tools_save_it_reads_the_same() {
    let mut value: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    value.sort_all_objects();
    value["comment"] = "an unknown key".into();
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    for saved in [value.to_string(), windows] {
        assert_eq!(Snapshot::from_json(&saved), Snapshot::from_json(VERSION_1));
    }
}

#[test]
fn a_newer_file_is_refused_for_its_version() {
    let newer = r#"{"lanes": "another shape", "version": 4}"#;
    assert_eq!(Snapshot::from_json(newer), Err(Error::Version(4)));
}

#[test]
fn a_bad_file_is_told_why() {
    let file = |capabilities: &str, lanes: &[&str]| {
        let lanes = lanes.iter();
        let lanes = lanes.map(|cells| format!(r#"{{"name":"a","resume":"own","cells":{cells}}}"#));
        let lanes = lanes.collect::<Vec<_>>().join(",");
        format!(r#"{{"version":1,"capabilities":[{capabilities}],"lanes":[{lanes}]}}"#)
    };
    let gate = r#"{"name":"gate"}"#;
    let files = [
        String::new(),
        "# Lane matrix".into(),
        r#"{"lanes":[]}"#.into(),
        r#"{"version":4}"#.into(),
        r#"{"version":1,"capabil"#.into(),
        file(&[gate, gate].join(","), &[]),
        file("", &["{}", "{}"]),
        file(gate, &[r#"{"gaet":{"posture":"bound"}}"#]),
        file(
            gate,
            &[r#"{"gate":{"posture":"bound"},"gate":{"posture":"inherited"}}"#],
        ),
        file(gate, &[r#"{"gate":{"posture":"declined"}}"#]),
        file(gate, &[r#"{"gate":{"posture":"\u001b[2J"}}"#]),
        file(gate, &[r#"{"gate":"bound"}"#]),
    ];
    let errors = files.map(|file| Snapshot::from_json(&file).unwrap_err().to_string());
    expect![[r#"
        not the JSON of a lane matrix: EOF while parsing a value at line 1 column 0
        not the JSON of a lane matrix: expected value at line 1 column 1
        not the JSON of a lane matrix: missing field `version` at line 1 column 12
        the matrix has format version 4, and this release of lane-types reads versions 1 to 3
        not the JSON of a lane matrix: EOF while parsing a string at line 1 column 21
        two capabilities are named "gate"
        two lanes are named "a"
        lane "a" does not fit the matrix:
          it has no cell for "gate"
          it has a cell too many for "gaet"
        lane "a" does not fit the matrix:
          it has a cell too many for "gate"
        not the JSON of a lane matrix: missing field `reason` at line 1 column 120
        not the JSON of a lane matrix: unknown variant `\u{1b}[2J`, expected one of `bound`, `conditional`, `fixed`, `inherited`, `narrowed`, `overridable`, `declined`, `deferred`, `shared`, `granted`, `withheld`, `defaulted`, `kept` at line 1 column 121
        not the JSON of a lane matrix: invalid type: string "bound", expected an object with a `posture` at line 1 column 105"#]].assert_eq(&errors.join("\n"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_refused_or_is_whole(start in 0..200_usize, lost in 1..6_usize) {
        let lines = VERSION_1.lines().enumerate();
        let kept = lines.filter(|(index, _)| !(start..start + lost).contains(index));
        let damaged: String = kept.map(|(_, line)| line).collect();
        if let Ok(snapshot) = Snapshot::from_json(&damaged) {
            let report = Report::from(snapshot.clone());
            let written = report.json();
            prop_assert!(![report.text(), report.markdown(), report.html()].contains(&String::new()));
            let copy = Snapshot::from_json(&written).unwrap();
            prop_assert_eq!(copy.lanes(), snapshot.lanes());
            prop_assert_eq!(copy.capabilities(), snapshot.capabilities());
        }
    }
}
