//! The state of the resume handle in a builder, and which calls each state allows.
//!
//! It follows `cell`. `A` is the authority of the setter called, and `How` is `Bound` for the
//! plain setter and `Conditional` for the `maybe_` one.

use core::marker::PhantomData;

use crate::EraseLane;
use crate::authority::{Own, Parent, Redispatch};
use crate::cell::{Allows, Any, Bound, Conditional, Done, Explains, Refused, ThisSite, Unanswered};
use crate::site;

/// The lane's authority is `A`, and its handle is in the cell state `S`.
pub struct Resumes<A, S>(PhantomData<(A, S)>);

/// A resume setter may be called.
pub trait AllowsResumeSetter<S, A, How, L> {}
/// `build` may be called.
pub trait HandleAllowsBuild<S, L> {}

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

impl<K, A, How, L> AllowsResumeSetter<Any, A, How, L> for K {}
impl<K, A, How, L> AllowsResumeSetter<Done, A, How, L> for K where ThisSite: site::GivesOneHandle<L> {}

impl<K, A, L> AllowsResumeSetter<Unanswered, A, Bound, L> for K {}
impl<K, A, L> AllowsResumeSetter<Unanswered, A, Conditional, L> for K where
    ThisSite: site::GivesAHandle<L>
{
}

impl<K, L> HandleAllowsBuild<Unanswered, L> for K where ThisSite: site::GivesAHandle<L> {}
impl<K, L> HandleAllowsBuild<Any, L> for K {}
impl<K, L> HandleAllowsBuild<Done, L> for K {}
impl<K, L, A, const N: usize> HandleAllowsBuild<Resumes<A, Refused<N>>, L> for K {}

impl<K, A, Called, How, L, const N: usize>
    AllowsResumeSetter<Resumes<A, Refused<N>>, Called, How, L> for K
where
    K: Explains<Refused<N>, Reason: Allows<(), L>>,
{
}

macro_rules! authority {
    ($name:ident in $words:ident, not $($other:ident),*) => {
        impl<K, L> AllowsResumeSetter<Resumes<$name, Bound>, $name, Bound, L> for K {}
        impl<K, How, L> AllowsResumeSetter<Resumes<$name, Conditional>, $name, How, L> for K {}
        impl<K, L> AllowsResumeSetter<Resumes<$name, Bound>, $name, Conditional, L> for K
        where ThisSite: site::MayOmitTheHandle<L> {}
        $(
            impl<K, How, L> AllowsResumeSetter<Resumes<$name, Bound>, $other, How, L> for K
            where ThisSite: site::$words::MayGiveAnother<$other, L> {}
            impl<K, How, L> AllowsResumeSetter<Resumes<$name, Conditional>, $other, How, L> for K
            where ThisSite: site::$words::MayGiveOrSkipAnother<$other, L> {}
        )*

        impl<K, L> HandleAllowsBuild<Resumes<$name, Bound>, L> for K
        where ThisSite: site::$words::GivesItsHandle<L> {}
        impl<K, L> HandleAllowsBuild<Resumes<$name, Conditional>, L> for K
        where ThisSite: site::$words::GivesOrSkipsItsHandle<L> {}
    };
}

authority!(Own in own, not Parent, Redispatch);
authority!(Parent in parent, not Own, Redispatch);
authority!(Redispatch in redispatch, not Own, Parent);
