//! Lanes that code outside the declaration assembles.

use lane_tests::agent::turn::{self, Lane, lanes::Review};
use lane_tests::agent::{Approval, Tools, helper};
use lane_types::{ForkError, ResumeAuthority, TurnLane};

fn embedded(budget: Option<u64>) -> turn::Assembly<'static> {
    turn::external("acme.chat".parse().unwrap())
        .approval(Approval::Ask)
        .model("large")
        .tools(Tools(3))
        .maybe_budget(budget)
        .web()
        .resume_redispatch()
        .build()
}

#[test]
fn it_holds_what_it_was_given_and_no_other_power() {
    let lane = embedded(Some(5));
    assert_eq!(lane.lane(), TurnLane::Plugin("acme.chat".parse().unwrap()));
    assert_eq!(
        (lane.names(), lane.budget, lane.depth()),
        (vec!["web", "budget"], Some(5), 0)
    );
    assert_eq!(lane.authority(), ResumeAuthority::Redispatch);
    assert_eq!(embedded(None).budget, None);
}

#[test]
fn it_starts_only_the_children_that_list_plugins() {
    let parent = embedded(None);
    let review = Review::builder(&parent).unwrap().build();
    assert_eq!((review.model, review.depth()), ("large", 1));
    let refusal = ForkError::WrongParent {
        lane: Lane::Helper,
        parent: parent.lane(),
    };
    assert_eq!(helper(&parent).unwrap_err(), refusal);
}

#[test]
fn the_table_says_that_the_matrix_is_open() {
    assert_eq!(
        turn::MATRIX.external,
        Some("embedders bring lanes of their own")
    );
    assert_eq!(lane_tests::sample::turn::MATRIX.external, None);
}
