//! What the types implement, what they do not, and what they cost.

use std::fmt::{Debug, Display};
use std::ops::{Deref, DerefMut};
use std::{hash::Hash, rc::Rc, str::FromStr};

use lane_tests::sample::Labelled;
use lane_tests::sample::turn::{self, Assembly, BuiltinLane, Durability, Held, TurnCapabilities};
use lane_types::{LaneId, Matrix, Posture, ResumeAuthority, TurnLane};
use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any};

assert_impl_all!(Assembly<'_>: Send, Sync, Debug, Deref);
assert_not_impl_any!(Assembly<'_>: Clone, Default, DerefMut, serde::de::DeserializeOwned);
assert_not_impl_any!(Held<'_>: Clone, Default, DerefMut, From<TurnCapabilities<'static>>);
assert_not_impl_any!(TurnCapabilities<'_>: Clone, Debug, Default);
assert_not_impl_any!(lane_types::Assembly<Rc<u8>, BuiltinLane, ResumeAuthority>: Send, Sync);
assert_not_impl_any!(lane_types::Assembly<u8, BuiltinLane, Rc<u8>>: Send, Sync);
assert_impl_all!(BuiltinLane: Debug, Copy, Eq, Ord, Hash, Display, FromStr);
assert_impl_all!(TurnLane<BuiltinLane>: Debug, Clone, Eq, Ord, Hash, Display, Send, Sync);
assert_impl_all!(Matrix: Sync, Debug, Eq);
assert_impl_all!(Posture: Copy, Debug, Eq);

assert_eq_size!(BuiltinLane, u8);
assert_eq_size!(TurnLane<BuiltinLane>, LaneId);
assert_eq_size!(
    Assembly<'_>,
    (
        TurnCapabilities<'_>,
        (TurnLane<BuiltinLane>, ResumeAuthority),
        Option<Durability<'_>>
    )
);

/// An assembly is covariant, so a long-lived one serves where a shorter one is wanted.
const _: for<'a> fn(Assembly<'static>, &'a ()) -> Assembly<'a> = |assembly, ()| assembly;

#[test]
fn builders_allocate_nothing() {
    let port = Labelled("port");
    let allocations = allocation_counter::measure(|| {
        let lead = turn::lanes::Lead::builder()
            .gate(&port)
            .hooks((&port, &port));
        let lead = lead.maybe_hook_approvals(None).resume_own(&port).build();
        let fork = turn::lanes::SubagentFork::builder(&lead)
            .resume_parent(&port)
            .build();
        assert!(fork.hooks.is_some());
    });
    assert_eq!(allocations.count_total, 0);
}
