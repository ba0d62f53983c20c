//! Flags and values, and the postures and options that came with them.

use std::cell::Cell;
use std::rc::Rc;

use lane_tests::agent::turn::{MATRIX, lanes};
use lane_tests::agent::{Approval, Tools, helper, lead};
use lane_types::{Effect, Kind, Participation, Posture};

#[test]
fn a_flag_is_among_the_names_and_a_value_is_not() {
    let online = lead(true, None);
    assert_eq!(online.names(), ["steering", "web"]);
    assert_eq!(
        (online.web, online.approval, online.model),
        (true, Approval::Ask, "large")
    );
    assert_eq!(lead(false, Some(1)).names(), ["steering", "budget"]);
}

#[test]
fn fixed_cells_need_no_call() {
    let builder = lanes::Background::builder().tools(Tools(0)).model("small");
    let background = builder.resume_own().build();
    assert_eq!(
        (background.approval, background.web, background.budget),
        (Approval::Never, true, Some(1000))
    );
}

#[test]
fn the_table_has_each_kind_option_and_fixed_text() {
    let fixed = Posture::Fixed {
        value: "10 * 100",
        reason: "it runs unattended",
    };
    assert_eq!(MATRIX.posture("background", "budget"), Some(&fixed));
    let model = MATRIX.cell("lead", "model").unwrap();
    assert_eq!(
        (model.posture, model.from),
        (Posture::Bound, Some("the person's settings"))
    );

    let described = |name| {
        let it = MATRIX.capability(name).unwrap();
        (it.kind, it.effect, it.narrow, it.mutable, it.participation)
    };
    assert_eq!(
        described("web"),
        (
            Kind::Flag,
            Some(Effect::Power),
            None,
            false,
            Participation::Arbiter
        )
    );
    assert_eq!(
        described("model"),
        (
            Kind::Value,
            Some(Effect::Neutral),
            None,
            true,
            Participation::None
        )
    );
    assert_eq!(
        described("budget"),
        (
            Kind::Slot,
            Some(Effect::Restriction),
            Some("Ord::min"),
            false,
            Participation::None
        )
    );
}

#[test]
fn a_later_fork_inherits_what_the_loop_changed() {
    let mut assembly = lead(false, None);
    *assembly.mutable().model = "small";
    let (mut held, _) = assembly.into_parts();
    *held.mutable().steering.unwrap() = "a socket";
    let child = helper(&held).unwrap();
    assert_eq!((child.model, child.steering), ("small", Some("a socket")));

    let mut review = lanes::Review::builder(&held).unwrap().build();
    assert!(review.mutable().steering.is_none());
}

#[test]
fn a_clone_of_held_is_sealed_and_keeps_its_lane_and_depth() {
    let (held, _) = helper(&lead(true, None)).unwrap().into_parts();
    let copy: lane_tests::agent::turn::Held<'_> = held.clone();
    assert_eq!(
        (copy.lane(), copy.depth(), copy.names()),
        (held.lane(), 1, held.names())
    );
}

#[test]
fn builders_with_values_allocate_nothing() {
    let allocations = allocation_counter::measure(|| {
        let lead = lead(true, Some(9));
        let child = lanes::Helper::builder(&lead)
            .unwrap()
            .model("small")
            .tools(Tools(1));
        let child = child.budget(3).resume_parent().build();
        assert!(lanes::Review::builder(&child).is_err());
    });
    assert_eq!(allocations.count_total, 0);
}

thread_local!(static EVALUATED: Cell<u32> = const { Cell::new(0) });

#[lane_types::lane_matrix]
mod owned {
    use super::{EVALUATED, Rc};

    fn next() -> u32 {
        EVALUATED.replace(EVALUATED.get() + 1)
    }

    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) serial: u32,
        #[capability(neutral)]
        pub(super) slot: Option<Rc<u8>>,
        #[capability(neutral)]
        pub(super) value: Rc<u8>,
        #[capability(neutral)]
        pub(super) flag: bool,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[fixed(serial = next(), reason = "each turn has its own")]
        #[bound(value)]
        #[conditional(slot, flag, when = "there is one")]
        Lead,

        #[resume(Parent)]
        #[inherited(serial)]
        #[inherited(slot, value, flag, overridable = "it may have its own")]
        Fork,
    }
}

fn owned_lead(shared: &Rc<u8>, flag: bool) -> owned::Assembly {
    let builder = owned::lanes::Lead::builder()
        .slot(Rc::clone(shared))
        .value(Rc::clone(shared));
    builder.maybe_flag(flag).resume_own().build()
}

#[test]
fn a_fixed_expression_is_evaluated_for_each_assembly() {
    let shared = Rc::new(0);
    let first = owned_lead(&shared, false).serial;
    assert_eq!(owned_lead(&shared, false).serial, first + 1);
}

#[test]
fn an_overridable_cell_keeps_the_parents_unless_the_site_gives_one() {
    let (lead, bare) = (
        owned_lead(&Rc::new(1), true),
        owned_lead(&Rc::new(1), false),
    );
    let start = |parent| owned::lanes::Fork::builder(parent).resume_parent();
    let seen = |it: owned::Assembly| (it.slot.as_deref().copied(), *it.value, it.flag);

    assert_eq!(seen(start(&lead).build()), (Some(1), 1, true));
    assert_eq!(
        seen(
            start(&lead)
                .maybe_slot(None)
                .maybe_value(None)
                .maybe_flag(false)
                .build()
        ),
        (Some(1), 1, true)
    );
    assert_eq!(
        seen(
            start(&bare)
                .slot(Rc::new(2))
                .value(Rc::new(3))
                .flag()
                .build()
        ),
        (Some(2), 3, true)
    );
    let both = start(&bare)
        .maybe_slot(Some(Rc::new(4)))
        .maybe_value(Some(Rc::new(5)));
    assert_eq!(seen(both.build()), (Some(4), 5, false));
}

#[test]
fn what_is_overridden_or_never_built_is_dropped() {
    let shared = Rc::new(1);
    let lead = owned_lead(&shared, true);
    let fork = owned::lanes::Fork::builder(&lead);
    assert_eq!(Rc::strong_count(&shared), 5);
    let fork = fork.slot(Rc::new(2)).value(Rc::new(2));
    assert_eq!(Rc::strong_count(&shared), 3);
    drop((fork, owned::lanes::Fork::builder(&lead), lead));
    assert_eq!(Rc::strong_count(&shared), 1);
}
