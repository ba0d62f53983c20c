//! Who may start a child, how deep, and what the table says of it.

use lane_tests::agent::turn::{self, Lane, MATRIX, lanes};
use lane_tests::agent::{Tools, helper, lead};
use lane_tests::sample::{self, Labelled};
use lane_types::{ForkError, LaneType, Presence, TurnLane};

#[test]
fn depth_counts_the_forks_and_stops_at_max_depth() {
    let root = lead(true, None);
    let child = helper(&root).unwrap();
    let grandchild = helper(&child).unwrap();
    assert_eq!([root.depth(), child.depth(), grandchild.depth()], [0, 1, 2]);

    let error = helper(&grandchild).unwrap_err();
    assert_eq!(
        error,
        ForkError::TooDeep {
            lane: Lane::Helper,
            max_depth: 2
        }
    );
    assert_eq!(error.to_string(), "lane `helper` may not run deeper than 2");
}

#[test]
fn a_lane_that_is_not_listed_cannot_be_the_parent() {
    let background = lanes::Background::builder().model("small").tools(Tools(0));
    let error = lanes::Review::builder(&background.resume_own().build()).unwrap_err();
    let parent = TurnLane::Builtin(Lane::Background);
    assert_eq!(
        error,
        ForkError::WrongParent {
            lane: Lane::Review,
            parent
        }
    );
    assert_eq!(
        error.to_string(),
        "lane `background` may not start lane `review`"
    );
}

#[test]
fn without_parents_any_lane_starts_a_child_at_any_depth() {
    use sample::turn::lanes::{FleetWorker, SubagentFork};

    let mut turn = FleetWorker::builder().resume_redispatch().build();
    for depth in 1..=300 {
        turn = SubagentFork::builder(&turn)
            .resume_parent(&Labelled("frame"))
            .build();
        assert_eq!(turn.depth(), depth);
    }
}

#[test]
fn the_table_says_who_starts_whom_and_what_escapes() {
    let listed = |lane| {
        let parents = MATRIX.lane(lane).unwrap().parents.as_ref()?;
        Some((parents.lanes(), parents.plugins, parents.max_depth))
    };
    assert_eq!(
        listed("helper"),
        Some((&["lead", "helper"][..], false, Some(2)))
    );
    assert_eq!(listed("review"), Some((&["lead"][..], true, None)));
    assert_eq!(listed("lead"), None);

    let escape = |capability| MATRIX.cell("review", capability).unwrap().escape;
    assert_eq!(
        escape("budget"),
        Some("a review that stops halfway is worse than none")
    );
    assert_eq!(escape("web"), None);
    assert_eq!(turn::lanes::Background::ROW.continues(), ["lead"]);
}

#[test]
fn an_inherited_cell_is_held_as_often_as_its_parents_allow() {
    let helper = MATRIX.lane("helper").unwrap().cells().map(|it| it.presence);
    let (always, sometimes) = (Presence::Always, Presence::Sometimes);
    assert_eq!(
        helper.collect::<Vec<_>>(),
        [always, sometimes, always, always, always, sometimes]
    );
}
