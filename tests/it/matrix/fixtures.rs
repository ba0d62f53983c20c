//! The builder for tests.

use lane_tests::agent::turn::{self, Fixture, Lane};
use lane_tests::agent::{Approval, Tools};
use lane_tests::sample::{self, Labelled, turn::BuiltinLane};
use lane_types::{ResumeAuthority, TurnLane};

#[test]
fn a_fixture_sets_only_what_a_test_cares_about() {
    let bare = sample::turn::fixture(BuiltinLane::Serve).build();
    assert!(bare.names().is_empty() && bare.resume().is_none());
    assert_eq!(bare.authority(), ResumeAuthority::Own);

    let port = &Labelled("port");
    let lead = sample::turn::fixture(BuiltinLane::Lead)
        .bus(port)
        .resume_own(port)
        .build();
    assert_eq!(lead.names(), ["bus"]);
    assert_eq!(lead.lane(), TurnLane::Builtin(BuiltinLane::Lead));
    assert!(lead.resume().is_some());
}

fn background() -> Fixture<'static> {
    turn::fixture(Lane::Background)
        .model("small")
        .tools(Tools(0))
}

#[test]
fn it_starts_with_the_lanes_fixed_cells() {
    let turn = background().build();
    assert_eq!(
        (turn.approval, turn.web, turn.budget),
        (Approval::Never, true, Some(1000))
    );
}

#[test]
fn a_loop_can_set_it_again_and_again() {
    let mut fixture = background();
    for budget in [Some(1), Some(2), None] {
        fixture = fixture
            .maybe_budget(budget)
            .maybe_web(false)
            .approval(Approval::Ask);
    }
    let turn = fixture.steering("a socket").build();
    assert_eq!(
        (turn.names(), turn.approval),
        (vec!["steering"], Approval::Ask)
    );
}

#[test]
#[should_panic(expected = "this fixture has no value for `approval`, `tools`: set each")]
fn building_it_names_every_value_that_is_unset() {
    let _ = turn::fixture(Lane::Lead).model("large").build();
}
