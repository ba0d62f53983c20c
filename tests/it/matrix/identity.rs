//! The lanes enum's helpers, and the types that name a lane.

use std::collections::HashSet;
use std::fmt;

use lane_tests::sample::turn::BuiltinLane;
use lane_types::{InvalidLaneId, LaneId, ResumeAuthority, TurnLane};

#[test]
fn every_lane_round_trips_through_its_name() {
    let names = BuiltinLane::ALL.map(BuiltinLane::name);
    assert_eq!(
        names,
        [
            "lead",
            "subagent_fork",
            "scout",
            "serve-v2",
            "fleet_worker",
            "batch"
        ]
    );
    for lane in BuiltinLane::ALL {
        assert_eq!(lane.to_string().parse(), Ok(lane));
        assert_eq!(lane.is_retired(), lane == BuiltinLane::Batch);
    }
    assert!(BuiltinLane::ALL.is_sorted());
    assert_eq!(BuiltinLane::Batch.authority(), ResumeAuthority::Redispatch);
    assert_eq!(
        format!("{:>6}|{:?}", BuiltinLane::Lead, BuiltinLane::Serve),
        "  lead|Serve"
    );
}

#[test]
fn an_unknown_name_lists_the_live_lanes_and_stays_text() {
    assert_eq!(
        "le\u{1b}d".parse::<BuiltinLane>().unwrap_err().to_string(),
        "there is no lane `le\\u{1b}d`; the lanes are `lead`, `subagent_fork`, `scout`, `serve-v2`, `fleet_worker`"
    );
}

#[test]
fn lanes_round_trip_through_json() {
    let lanes = [
        (
            TurnLane::Builtin(BuiltinLane::FleetWorker),
            r#"{"builtin":"fleet_worker"}"#,
        ),
        (
            TurnLane::Builtin(BuiltinLane::Serve),
            r#"{"builtin":"serve-v2"}"#,
        ),
        (
            TurnLane::Plugin("acme.review".parse().unwrap()),
            r#"{"plugin":"acme.review"}"#,
        ),
    ];
    for (lane, json) in lanes {
        assert_eq!(serde_json::to_string(&lane).unwrap(), json);
        assert_eq!(
            serde_json::from_str::<TurnLane<BuiltinLane>>(json).unwrap(),
            lane
        );
    }
    assert_eq!(
        serde_json::to_string(&ResumeAuthority::Redispatch).unwrap(),
        r#""redispatch""#
    );
    assert_eq!(
        serde_json::from_str::<ResumeAuthority>(r#""own""#).unwrap(),
        ResumeAuthority::Own
    );
}

#[test]
fn json_with_a_bad_name_says_why() {
    let error = |json| {
        serde_json::from_str::<TurnLane<BuiltinLane>>(json)
            .unwrap_err()
            .to_string()
    };
    assert!(error(r#"{"builtin":"leed"}"#).starts_with("there is no lane `leed`"));
    assert!(error(r#"{"plugin":"a/b"}"#).contains("not '/'"));
}

#[test]
fn a_lane_id_is_checked_and_ignores_case() {
    assert_eq!(LaneId::new(""), Err(InvalidLaneId::Empty));
    assert_eq!(LaneId::new(".a"), Err(InvalidLaneId::Start('.')));
    assert_eq!(LaneId::new("é"), Err(InvalidLaneId::Character('é')));
    assert_eq!(
        LaneId::new(&"a".repeat(65)),
        Err(InvalidLaneId::TooLong(65))
    );

    let ids = ["A".repeat(64), "a".repeat(64)].map(|it| LaneId::new(&it).unwrap());
    assert!(ids[0].cmp(&ids[1]).is_eq());
    assert_eq!(HashSet::from(ids).len(), 1);
}

#[lane_types::lane_matrix]
mod own_traits {
    #[capabilities]
    pub(super) struct Capabilities {}

    #[lanes(skip(Display))]
    #[derive(Clone, std::fmt::Debug, serde::Serialize)]
    #[serde(rename_all = "UPPERCASE")]
    #[repr(u8)]
    pub(super) enum Lane {
        #[resume(Own)]
        Lead = 9,
        #[detached(reason = "another process starts it")]
        #[resume(Parent)]
        #[serde(rename = "W")]
        Worker = 4,
    }

    impl PartialEq<str> for Lane {
        fn eq(&self, name: &str) -> bool {
            self.name() == name
        }
    }

    impl std::str::FromStr for Lane {
        type Err = ();

        fn from_str(_: &str) -> Result<Self, ()> {
            Ok(Self::Worker)
        }
    }
}

impl fmt::Display for own_traits::Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lane {}", *self as u8)
    }
}

#[test]
fn the_authors_own_traits_and_discriminants_stand() {
    use own_traits::Lane;

    assert_eq!(
        serde_json::to_string(&Lane::ALL).unwrap(),
        r#"["LEAD","W"]"#
    );
    assert!(
        own_traits::lanes::Lead::builder()
            .resume_own()
            .build()
            .names()
            .is_empty()
    );
    assert_eq!(Lane::Lead.to_string(), "lane 9");
    assert_eq!("anything".parse(), Ok(Lane::Worker));
    assert!(Lane::Lead == *"lead");
    assert_eq!(
        (Lane::Worker.name(), Lane::Worker.authority()),
        ("worker", ResumeAuthority::Parent)
    );
}

#[lane_types::lane_matrix]
mod without_serde {
    #[capabilities]
    pub(super) struct Capabilities {}

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        Lead,
    }
}

impl serde::Serialize for without_serde::Lane {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

#[test]
fn the_serde_feature_adds_nothing_to_an_enum_that_does_not_ask() {
    assert_eq!(
        serde_json::to_string(&without_serde::Lane::Lead).unwrap(),
        "0"
    );
    assert!(
        without_serde::lanes::Lead::builder()
            .resume_own()
            .build()
            .names()
            .is_empty()
    );
}
