//! The state of the resume handle in a builder, and which calls each state allows.
//!
//! It follows `cell`. `A` is the authority of the setter called, and `How` is `Bound` for the
//! plain setter and `Conditional` for the `maybe_` one.

use core::marker::PhantomData;

use super::{Any, Bound, Conditional, Done, Explain, Refused, refusal};

/// The lane's authority is `A`, and its handle is in the cell state `S`.
pub struct Handle<A, S>(PhantomData<(A, S)>);

/// A resume setter may be called.
pub trait Resume<K, A, How, L> {}
/// `build` may be called.
pub trait Resumed<K, L> {}

mod refusals {
    use super::{Bound, Conditional, Explain, Refused, refusal};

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

    pub trait Takes<How, L> {}

    impl<L> Takes<Bound, L> for Bound {}
    impl<L: MayLackHandle> Takes<Conditional, L> for Bound {}
    impl<How, L> Takes<How, L> for Conditional {}
    impl<How, L, R: Explain<(), L>> Takes<How, L> for Refused<R> {}
}

impl<K, A, How, L> Resume<K, A, How, L> for Any {}
impl<K, A, How, L: refusals::ResumesOnce> Resume<K, A, How, L> for Done {}

impl<K, L> Resumed<K, L> for Any {}
impl<K, L> Resumed<K, L> for Done {}
impl<K, L, A, R> Resumed<K, L> for Handle<A, Refused<R>> {}

/// A type parameter would print as a path, so each authority's name is written into its messages.
macro_rules! authority {
    ($name:ident in $refusals:ident, $wrong:literal, $instead:literal, $missing:literal, $call:literal) => {
        /// One of the authorities.
        pub enum $name {}

        mod $refusals {
            super::refusal!(IsAuthorityOf<L>, $wrong, $instead);
            super::refusal!(HasResumeHandle, $missing, $call);

            #[diagnostic::do_not_recommend]
            impl<L> IsAuthorityOf<L> for super::$name {}
        }

        impl<K, A, How, L, S> Resume<K, A, How, L> for Handle<$name, S>
        where
            A: $refusals::IsAuthorityOf<L>,
            S: refusals::Takes<How, L>,
        {
        }
        impl<K, L: $refusals::HasResumeHandle> Resumed<K, L> for Handle<$name, Bound> {}
        impl<K, L: $refusals::HasResumeHandle> Resumed<K, L> for Handle<$name, Conditional> {}
    };
}

authority!(
    Own in own,
    "lane `{L}` has resume authority `Own`, and takes no `Parent` or `Redispatch` handle",
    "call `.resume_own(…)` instead",
    "lane `{Self}` never resolves its resume authority, `Own`",
    "call `.resume_own(…)` before this"
);
authority!(
    Parent in parent,
    "lane `{L}` has resume authority `Parent`, and takes no `Own` or `Redispatch` handle",
    "call `.resume_parent(…)` instead",
    "lane `{Self}` never resolves its resume authority, `Parent`",
    "call `.resume_parent(…)` before this"
);
authority!(
    Redispatch in redispatch,
    "lane `{L}` has resume authority `Redispatch`, and takes no `Own` or `Parent` handle",
    "call `.resume_redispatch(…)` instead",
    "lane `{Self}` never resolves its resume authority, `Redispatch`",
    "call `.resume_redispatch(…)` before this"
);
