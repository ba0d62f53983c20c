//! The state of the resume handle in a builder, and which calls each state allows.
//!
//! It follows `cell`. `A` is the authority of the setter called, and `How` is `Bound` for the
//! plain setter and `Conditional` for the `maybe_` one.

use core::marker::PhantomData;

use super::{Any, Bound, Conditional, Done, Explain, Own, Parent, Redispatch, Refused, Unanswered};
use crate::EraseLane;

/// The lane's authority is `A`, and its handle is in the cell state `S`.
pub struct Handle<A, S>(PhantomData<(A, S)>);

/// A resume setter may be called.
pub trait Resume<S, A, How, L> {}
/// `build` may be called.
pub trait Resumed<S, L> {}

mod refusals {
    use crate::__private::refusal;

    refusal!(
        ResumesOnce,
        "lane `{Self}` is given its resume handle twice",
        "remove this call or the earlier one"
    );
    refusal!(
        MayLackHandle,
        "lane `{Self}` always has a resume handle, so it takes a value and not an `Option`",
        "call the setter without `maybe_`",
        "if the lane can go without one, declare it `#[resume(…, when = \"…\")]`"
    );
    refusal!(
        HasOneHandle,
        "this external lane is given no resume handle",
        "call `.resume_own(…)`, `.resume_parent(…)` or `.resume_redispatch(…)` before this",
        "it always has one, so no `maybe_` setter will do"
    );
}

/// What a setter was given is `H`, the handle of lane `L`.
#[diagnostic::on_unimplemented(
    message = "lane `{L}` takes only its own resume handle, and is given a `{Self}`",
    label = "this must be a `{H}`"
)]
pub trait OwnHandle<H, L> {
    /// Gives it back.
    fn checked(self) -> H;
}

#[diagnostic::do_not_recommend]
impl<H, L> OwnHandle<H, L> for H {
    #[inline(always)]
    fn checked(self) -> H {
        self
    }
}

/// With no projection in its signature, a missing impl gives one error.
#[inline(always)]
pub fn erase_lane<H: EraseLane<Erased = E>, E>(handle: H) -> E {
    handle.erase_lane()
}

impl<K, A, How, L> Resume<Any, A, How, L> for K {}
impl<K, A, How, L: refusals::ResumesOnce> Resume<Done, A, How, L> for K {}

impl<K, A, L> Resume<Unanswered, A, Bound, L> for K {}
impl<K, A, L: refusals::HasOneHandle> Resume<Unanswered, A, Conditional, L> for K {}

impl<K, L: refusals::HasOneHandle> Resumed<Unanswered, L> for K {}
impl<K, L> Resumed<Any, L> for K {}
impl<K, L> Resumed<Done, L> for K {}
impl<K, L, A, R> Resumed<Handle<A, Refused<R>>, L> for K {}

/// A type parameter may print as a path, so each authority's name is written into its messages.
macro_rules! authority {
    (
        $name:ident in $refusals:ident,
        $missing:literal, $call:literal, $instead:literal,
        $($other:ident $takes:ident $wrong:literal),*
    ) => {
        mod $refusals {
            crate::__private::refusal!(HasResumeHandle, $missing, $call);
            $(crate::__private::refusal!($takes, $wrong, $instead);)*
        }

        impl<K, L> Resume<Handle<$name, Bound>, $name, Bound, L> for K {}
        impl<K, How, L> Resume<Handle<$name, Conditional>, $name, How, L> for K {}
        impl<K, L: refusals::MayLackHandle> Resume<Handle<$name, Bound>, $name, Conditional, L> for K {}
        impl<K, R: Explain<(), L>, How, L> Resume<Handle<$name, Refused<R>>, $name, How, L> for K {}
        $(impl<K, S, How, L: $refusals::$takes> Resume<Handle<$name, S>, $other, How, L> for K {})*

        impl<K, L: $refusals::HasResumeHandle> Resumed<Handle<$name, Bound>, L> for K {}
        impl<K, L: $refusals::HasResumeHandle> Resumed<Handle<$name, Conditional>, L> for K {}
    };
}

authority!(
    Own in own,
    "lane `{Self}` never resolves its resume authority, `Own`",
    "call `.resume_own(…)` before this",
    "call `.resume_own(…)` instead",
    Parent TakesParent "lane `{Self}` has resume authority `Own`, so it takes no `Parent` handle",
    Redispatch TakesRedispatch "lane `{Self}` has resume authority `Own`, so it takes no `Redispatch` handle"
);

authority!(
    Parent in parent,
    "lane `{Self}` never resolves its resume authority, `Parent`",
    "call `.resume_parent(…)` before this",
    "call `.resume_parent(…)` instead",
    Own TakesOwn "lane `{Self}` has resume authority `Parent`, so it takes no `Own` handle",
    Redispatch TakesRedispatch "lane `{Self}` has resume authority `Parent`, so it takes no `Redispatch` handle"
);

authority!(
    Redispatch in redispatch,
    "lane `{Self}` never resolves its resume authority, `Redispatch`",
    "call `.resume_redispatch(…)` before this",
    "call `.resume_redispatch(…)` instead",
    Own TakesOwn "lane `{Self}` has resume authority `Redispatch`, so it takes no `Own` handle",
    Parent TakesParent "lane `{Self}` has resume authority `Redispatch`, so it takes no `Parent` handle"
);
