//! What a child ends up with under the rule: narrowed, tightened, or detached.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lane_types::{ResolveError, TurnLane};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sandbox {
    ReadOnly,
    Workspace,
    Network,
}

#[lane_types::lane_matrix]
mod turn {
    use super::Sandbox;

    fn fewer(held: u8, asked: u8) -> u8 {
        assert!(asked > 0, "a wrong `narrow`");
        held.min(asked)
    }

    #[capabilities]
    pub(super) struct Capabilities {
        #[capability(restriction, narrow = Ord::min, mutable)]
        pub(super) sandbox: Option<Sandbox>,
        #[capability(power, narrow = fewer, mutable)]
        pub(super) hosts: Option<u8>,
        #[capability(narrow = fewer, mutable)]
        pub(super) steps: u8,
    }

    const ONLINE: &str = "the settings allow it";

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[conditional(sandbox, when = "the person has not chosen full access")]
        #[conditional(hosts, when = ONLINE)]
        #[bound(steps)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[fixed(sandbox = Sandbox::Workspace, steps = 5, reason = "it only reviews")]
        #[inherited(hosts)]
        Reviewer,

        #[parents(Lead)]
        #[resume(Parent)]
        #[bound(sandbox)]
        #[inherited(steps, overridable = "a role may ask for its own")]
        #[declined(hosts, reason = "it works offline")]
        Role,

        #[parents(Lead)]
        #[resume(Parent)]
        #[fixed(sandbox = Sandbox::Workspace, reason = "it writes the notes")]
        #[escapes(
            sandbox,
            reason = "the notes are kept even when the lead may only read"
        )]
        #[inherited(hosts, steps)]
        Memory,

        #[parents(Lead)]
        #[detached(reason = "a tool starts it on another thread")]
        #[resume(Parent)]
        #[bound(sandbox, steps)]
        #[conditional(hosts, when = ONLINE)]
        Delegate,
    }
}

use turn::lanes::{Delegate, Lead, Memory, Reviewer, Role};

fn lead(sandbox: Option<Sandbox>, hosts: Option<u8>, steps: u8) -> turn::Assembly {
    let builder = Lead::builder().maybe_sandbox(sandbox).maybe_hosts(hosts);
    builder.steps(steps).resume_own().build()
}

#[test]
fn a_fixed_cell_is_narrowed_under_any_parent() {
    for (parents, steps, expected) in [
        (None, 9, (Some(Sandbox::Workspace), 5)),
        (Some(Sandbox::Network), 5, (Some(Sandbox::Workspace), 5)),
        (Some(Sandbox::ReadOnly), 2, (Some(Sandbox::ReadOnly), 2)),
    ] {
        let builder = Reviewer::builder(&lead(parents, None, steps)).unwrap();
        let reviewer = builder.resume_parent().build();
        assert_eq!((reviewer.sandbox, reviewer.steps), expected);
    }
    assert!(
        turn::MATRIX
            .cell("reviewer", "sandbox")
            .unwrap()
            .through_narrow
    );
}

#[test]
fn no_site_can_go_round_narrow() {
    let lead = lead(Some(Sandbox::Workspace), None, 4);
    let role = || Role::builder(&lead).unwrap().resume_parent();
    let greedy = role().sandbox(Sandbox::Network).steps(200).build();
    assert_eq!(
        (greedy.sandbox, greedy.steps),
        (Some(Sandbox::Workspace), 4)
    );
    let modest = role().sandbox(Sandbox::ReadOnly).steps(1).build();
    assert_eq!((modest.sandbox, modest.steps), (Some(Sandbox::ReadOnly), 1));
    assert_eq!(role().sandbox(Sandbox::Network).build().steps, 4);
}

#[test]
fn an_escape_is_not_narrowed() {
    let builder = Memory::builder(&lead(Some(Sandbox::ReadOnly), None, 1)).unwrap();
    assert_eq!(
        builder.resume_parent().build().sandbox,
        Some(Sandbox::Workspace)
    );
    assert!(
        !turn::MATRIX
            .cell("memory", "sandbox")
            .unwrap()
            .through_narrow
    );
}

#[test]
fn tighten_fills_a_restriction_and_never_a_power() {
    let mut lead = lead(None, None, 9);
    for (sandbox, number) in [(Sandbox::Workspace, 3), (Sandbox::Network, 7)] {
        let mut fields = lead.mutable();
        fields.sandbox.tighten(sandbox);
        fields.hosts.tighten(number);
        fields.steps.tighten(number);
    }
    assert_eq!(
        (lead.sandbox, lead.hosts, lead.steps),
        (Some(Sandbox::Workspace), None, 3)
    );
    let later = Reviewer::builder(&lead).unwrap().resume_parent().build();
    assert_eq!(later.steps, 3);
}

#[test]
fn a_narrow_that_panics_leaves_the_field_as_it_was() {
    let mut lead = lead(None, Some(4), 9);
    assert!(catch_unwind(AssertUnwindSafe(|| lead.mutable().hosts.tighten(0))).is_err());
    assert_eq!(lead.hosts, Some(4));
}

struct Host;

impl turn::Resolve for Host {
    type Error = Box<dyn std::error::Error + Send + Sync>;

    fn lead(self) -> Result<turn::Ready<Lead>, Self::Error> {
        Err("nobody is signed in".into())
    }

    fn delegate(self) -> Result<turn::Ready<Delegate>, Self::Error> {
        let builder = Delegate::builder().sandbox(Sandbox::ReadOnly).steps(1);
        Ok(builder.maybe_hosts(None).resume_parent().ready())
    }
}

#[test]
fn a_detached_child_has_a_site_of_its_own() {
    let delegate = turn::resolve(Host, turn::Lane::Delegate).unwrap();
    assert_eq!(delegate.lane(), TurnLane::Builtin(turn::Lane::Delegate));
    assert_eq!(delegate.depth(), 0);
    let refused = turn::resolve(Host, turn::Lane::Role);
    assert!(matches!(refused, Err(ResolveError::NeedsParent { .. })));

    let row = turn::MATRIX.lane("delegate").unwrap();
    assert!(row.is_child() && !row.takes_parent());
    assert_eq!(row.detached, Some("a tool starts it on another thread"));
}

#[test]
fn a_hosts_boxed_error_goes_through_a_question_mark() {
    let run = || -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
        Ok(turn::resolve(Host, turn::Lane::Lead)?)
    };
    assert_eq!(run().unwrap_err().to_string(), "nobody is signed in");
}

#[lane_types::lane_matrix]
mod open {
    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) bus: Option<u8>,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[declined(bus, reason = "nobody listens")]
        Lead,

        #[parents(Lead, plugins)]
        #[resume(Parent)]
        #[inherited(bus)]
        Fork,
    }
}

#[test]
fn the_table_knows_what_only_an_outsider_could_pass_on() {
    assert!(open::MATRIX.cell("fork", "bus").unwrap().only_from_outside);
    let lead = open::lanes::Lead::builder().resume_own().build();
    let fork = open::lanes::Fork::builder(&lead)
        .unwrap()
        .resume_parent()
        .build();
    assert_eq!(fork.bus, None);
    assert!(
        !turn::MATRIX
            .cell("reviewer", "hosts")
            .unwrap()
            .only_from_outside
    );
}
