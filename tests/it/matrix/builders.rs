//! What each posture puts into an assembly.

use std::sync::Arc;

use lane_tests::sample::turn::lanes::{FleetWorker, Lead, Scout, Serve, SubagentFork};
use lane_tests::sample::turn::{self, BuiltinLane, Durability, TurnCapabilities};
use lane_tests::sample::{Labelled, Port};
use lane_types::{ResumeAuthority, TurnLane};

static GATE: Labelled = Labelled("gate");
static HOOKS: Labelled = Labelled("hooks");
static HANDLE: Labelled = Labelled("handle");

fn lead(with_hooks: bool) -> turn::Assembly<'static> {
    Lead::builder()
        .gate(&GATE)
        .maybe_hooks(with_hooks.then_some((&HOOKS, &HOOKS as _)))
        .maybe_hook_approvals(None)
        .resume_own(&HANDLE)
        .build()
}

#[test]
fn an_assembly_holds_what_its_site_set() {
    let lead = lead(true);
    assert_eq!(lead.gate.map(Port::label), Some("gate"));
    assert_eq!(lead.names(), ["gate", "hooks"]);
    assert_eq!(lead.lane(), TurnLane::Builtin(BuiltinLane::Lead));
    assert_eq!(lead.authority(), ResumeAuthority::Own);
    assert!(matches!(lead.resume(), Some(Durability::Own(it)) if it.label() == "handle"));
}

#[test]
fn setters_come_in_any_order_and_a_conditional_cell_takes_the_plain_one() {
    let lead = Lead::builder()
        .resume_own(&HANDLE)
        .hook_approvals(&GATE)
        .hooks((&HOOKS, &HOOKS))
        .gate(&GATE)
        .build();
    assert_eq!(lead.names(), ["gate", "hooks", "hook_approvals"]);
}

#[test]
fn a_fork_copies_what_its_parent_holds_and_never_its_handle() {
    for (with_hooks, names) in [(true, &["gate", "hooks"][..]), (false, &["gate"])] {
        let frames = Labelled("frames");
        let fork = SubagentFork::builder(&lead(with_hooks))
            .resume_parent(&frames)
            .build();
        assert_eq!(fork.names(), names);
        assert_eq!(fork.authority(), ResumeAuthority::Parent);
        assert!(matches!(fork.resume(), Some(Durability::Parent(it)) if it.label() == "frames"));
    }
}

#[test]
fn a_fork_leaves_behind_what_it_declines() {
    let serve = Serve::builder()
        .gate(&GATE)
        .hooks((&HOOKS, &HOOKS))
        .hook_approvals(&GATE)
        .bus(&GATE)
        .halt(Arc::new(Labelled("halt")))
        .maybe_resume_own(None)
        .build();
    let fork = SubagentFork::builder(&serve).resume_parent(&HANDLE).build();
    assert_eq!(fork.names(), ["gate", "hooks", "hook_approvals", "bus"]);
    assert!(serve.resume().is_none());
    assert_eq!(serve.authority(), ResumeAuthority::Own);
}

#[test]
fn a_narrowed_cell_takes_the_sites_value_only_where_the_parent_has_one() {
    let lesser = Labelled("read-only");
    let plain = |parent| {
        Scout::builder(&lead(parent))
            .hooks((&lesser, &lesser))
            .build()
    };
    assert_eq!(plain(true).hooks.map(|(it, _)| it.0), Some("read-only"));
    assert_eq!(plain(false).names(), ["gate"]);

    let maybe = |parent, hooks| {
        Scout::builder(&lead(parent))
            .maybe_hooks(hooks)
            .build()
            .names()
    };
    assert_eq!(maybe(true, None), ["gate"]);
    assert_eq!(maybe(false, Some((&lesser, &lesser))), ["gate"]);
}

#[test]
fn a_deferred_handle_is_absent_and_its_authority_stands() {
    let scout = Scout::builder(&lead(false)).maybe_hooks(None).build();
    assert!(scout.resume().is_none());
    assert_eq!(scout.authority(), ResumeAuthority::Parent);
}

#[test]
fn a_handle_without_a_payload_takes_no_argument_or_a_bool() {
    let worker = FleetWorker::builder;
    assert!(matches!(
        worker().resume_redispatch().build().resume(),
        Some(Durability::Redispatch)
    ));
    assert!(
        worker()
            .maybe_resume_redispatch(true)
            .build()
            .resume()
            .is_some()
    );
    assert!(
        worker()
            .maybe_resume_redispatch(false)
            .build()
            .resume()
            .is_none()
    );
}

#[test]
fn a_loop_owns_the_handle_and_still_forks() {
    let (held, resume) = lead(true).into_parts();
    let fork = SubagentFork::builder(&held).resume_parent(&HANDLE).build();
    assert!(matches!(resume, Some(Durability::Own(_))));
    assert_eq!(fork.names(), held.names());

    let TurnCapabilities {
        gate,
        hooks,
        hook_approvals,
        bus,
        halt,
    } = held.into_inner();
    assert!(gate.is_some() && hooks.is_some());
    assert!(hook_approvals.is_none() && bus.is_none() && halt.is_none());
}

#[test]
fn debug_shows_names_and_asks_nothing_of_the_slots() {
    assert_eq!(
        format!("{:?}", lead(true)),
        r#"Assembly { held: Held { lane: "lead", depth: 0, names: ["gate", "hooks"], .. }, authority: Own, has_resume_handle: true }"#
    );
}
