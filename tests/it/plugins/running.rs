//! A grant becomes the same assembly that a builtin lane has.

use std::rc::Rc;

use lane_tests::plugins::turn::{self, Durability, TurnCapabilities, lanes::SubagentFork};
use lane_types::plugins::{AssembleError, Plugins};
use lane_types::{LaneId, ResumeAuthority, ResumeHandle, TurnLane};

use super::{ALLOW_ALL, REVIEW, doctor, manifest, only_lane};

fn everything() -> TurnCapabilities<'static> {
    TurnCapabilities {
        gate: Some(Rc::new(())),
        steering: Some("steering"),
        approval_log: Some("log"),
        hooks: Some("hooks"),
        hook_approvals: Some("approvals"),
        bus: Some("bus"),
    }
}

#[test]
fn the_assembly_holds_what_was_granted_and_is_stamped_with_the_lane() {
    let report = doctor(REVIEW, &["plugins.acme.allow = ['bus', 'gate', 'hooks']"]);
    let assembled = only_lane(&report)
        .assemble(everything(), Durability::Parent("frames"))
        .unwrap();
    assert!(assembled.unoffered.is_empty());

    let assembly: turn::Assembly<'_> = assembled.assembly;
    assert_eq!(assembly.names(), ["hooks", "bus"]);
    assert_eq!((assembly.hooks, assembly.steering), (Some("hooks"), None));
    assert_eq!(
        assembly.lane(),
        TurnLane::Plugin("acme.review".parse().unwrap())
    );
    assert_eq!(assembly.authority(), ResumeAuthority::Parent);
    assert!(matches!(
        assembly.resume(),
        Some(Durability::Parent("frames"))
    ));
}

#[test]
fn what_was_not_granted_is_dropped_so_no_fork_inherits_it() {
    let report = doctor(REVIEW, &["plugins.acme.allow = ['bus']"]);
    let offer = everything();
    let gate = Rc::downgrade(offer.gate.as_ref().unwrap());
    let parent = only_lane(&report)
        .assemble(offer, Durability::Parent("frames"))
        .unwrap();
    assert!(gate.upgrade().is_none());

    let fork = SubagentFork::builder(&parent.assembly)
        .resume_parent("frames")
        .build();
    assert_eq!(fork.names(), ["bus"]);
}

#[test]
fn a_granted_slot_that_the_host_has_nothing_for_is_absent_and_reported() {
    let offer = TurnCapabilities {
        gate: None,
        steering: None,
        ..everything()
    };
    let report = doctor(REVIEW, &[ALLOW_ALL]);
    let assembled = only_lane(&report)
        .assemble(offer, Durability::Parent("frames"))
        .unwrap();
    assert_eq!(assembled.unoffered, ["steering"]);
    assert_eq!(
        assembled.assembly.names(),
        ["hooks", "hook_approvals", "bus"]
    );
}

#[test]
fn a_power_goes_with_what_it_requires_however_far_off() {
    let manifest = REVIEW.replace("\"bus\",", "\"bus\", \"approval_log\",");
    let offer = TurnCapabilities {
        hooks: None,
        ..everything()
    };
    let report = doctor(&manifest, &[ALLOW_ALL]);
    let assembled = only_lane(&report)
        .assemble(offer, Durability::Parent("frames"))
        .unwrap();
    assert_eq!(
        assembled.unoffered,
        ["approval_log", "hooks", "hook_approvals"]
    );
    assert_eq!(assembled.assembly.names(), ["steering", "bus"]);
}

#[test]
fn a_handle_of_another_lane_is_refused() {
    struct Handle(&'static str);

    impl ResumeHandle for Handle {
        fn authority(&self) -> ResumeAuthority {
            ResumeAuthority::Parent
        }

        fn is_for(&self, lane: &LaneId) -> bool {
            lane.as_str() == self.0
        }
    }

    let report = doctor(REVIEW, &[ALLOW_ALL]);
    let error = |lane| {
        only_lane(&report)
            .assemble(everything(), Handle(lane))
            .err()
    };
    let lane = "acme.review".parse().unwrap();
    assert_eq!(error("acme.other"), Some(AssembleError::WrongLane { lane }));
    assert_eq!(error("acme.review"), None);
}

#[test]
fn a_handle_of_another_authority_is_refused() {
    let report = doctor(REVIEW, &[ALLOW_ALL]);
    let result = only_lane(&report).assemble(everything(), Durability::Own("checkpoints"));
    let expected = AssembleError::WrongAuthority {
        lane: "acme.review".parse().unwrap(),
        expected: ResumeAuthority::Parent,
        found: ResumeAuthority::Own,
    };
    assert_eq!(result.unwrap_err(), expected);
}

macro_rules! twin {
    ($twin:ident) => {
        mod $twin {
            #[lane_types::lane_matrix]
            pub(crate) mod tiny {
                #[capabilities]
                pub(crate) struct Slots {
                    #[capability(power)]
                    pub(crate) gate: Option<()>,
                }

                #[lanes]
                pub(crate) enum Lanes {
                    #[resume(Own)]
                    #[bound(gate)]
                    Lead,
                }
            }
        }
    };
}
twin!(left);
twin!(right);

#[test]
fn a_grant_made_against_another_matrix_is_refused_even_if_the_tables_are_equal() {
    assert_eq!(left::tiny::MATRIX, right::tiny::MATRIX);
    let manifest = manifest("acme", "lanes.custom.a.resume = 'own'");
    let report = Plugins::load(&left::tiny::MATRIX, [manifest]).grant(&[]);
    let (grant, own) = (only_lane(&report), ResumeAuthority::Own);

    assert!(
        grant
            .assemble(left::tiny::Slots { gate: None }, own)
            .is_ok()
    );
    let expected = AssembleError::WrongMatrix {
        lane: "a".parse().unwrap(),
        granted: "tiny",
        offered: "tiny",
    };
    let result = grant.assemble(right::tiny::Slots { gate: None }, own);
    assert_eq!(result.unwrap_err(), expected);
}
