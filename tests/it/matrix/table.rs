//! `MATRIX` says what the declaration does.

use lane_tests::sample::turn::MATRIX;
use lane_types::{Participation, Posture, ResumeAuthority};

#[test]
fn each_posture_keeps_its_texts() {
    let cells = [
        ("lead", "gate", Posture::Bound),
        (
            "lead",
            "hooks",
            Posture::Conditional {
                when: "the workspace configures hooks",
            },
        ),
        (
            "lead",
            "bus",
            Posture::Declined {
                reason: "observers read the event stream",
            },
        ),
        (
            "lead",
            "halt",
            Posture::Deferred {
                issue: "ENG-12",
                waiting_on: "a way to say why it halted",
            },
        ),
        ("subagent_fork", "bus", Posture::Inherited),
        (
            "scout",
            "hooks",
            Posture::Narrowed {
                reason: "it may run only the read-only hooks",
            },
        ),
        ("serve-v2", "halt", Posture::Bound),
    ];
    for (lane, capability, posture) in cells {
        assert_eq!(
            MATRIX.posture(lane, capability),
            Some(&posture),
            "{lane} {capability}"
        );
    }
}

#[test]
fn unknown_names_and_retired_lanes_have_no_posture() {
    assert_eq!(MATRIX.posture("nobody", "gate"), None);
    assert_eq!(MATRIX.posture("lead", "nothing"), None);
    assert_eq!(MATRIX.posture("batch", "gate"), None);
}

#[test]
fn a_lane_keeps_its_names_docs_and_handle() {
    let lead = MATRIX.lane("lead").unwrap();
    assert_eq!(
        (lead.variant, lead.docs),
        ("Lead", "The turn that a person is typing at.")
    );
    assert_eq!(
        (
            lead.authority,
            lead.handle().unwrap().posture,
            lead.retired()
        ),
        (ResumeAuthority::Own, Posture::Bound, None)
    );

    let serve = MATRIX.lane("serve-v2").unwrap();
    assert_eq!(
        serve.handle().unwrap().posture,
        Posture::Conditional {
            when: "the client names a session"
        }
    );
    assert_eq!(
        MATRIX.lane("batch").unwrap().retired(),
        Some("batch runs moved into a plugin")
    );
    assert_eq!(
        (MATRIX.name, MATRIX.authorities),
        ("turn", &ResumeAuthority::ALL[..])
    );
}

#[test]
fn a_capability_keeps_its_docs_and_options() {
    let [first, _, approvals, bus, halt] = MATRIX.capabilities else {
        panic!("{MATRIX:?}")
    };
    assert_eq!(
        (first.name, first.docs),
        ("gate", "Pauses the turn\nbetween steps.")
    );
    assert_eq!(first.participation, Participation::Arbiter);
    assert!(first.requires.is_empty() && !first.exclusive && !first.sync_only);
    assert_eq!(
        (approvals.participation, &*approvals.requires),
        (Participation::Steering, &["hooks"][..])
    );
    assert_eq!(
        (bus.participation, bus.sync_only),
        (Participation::Observer, true)
    );
    assert!(halt.exclusive);
}
