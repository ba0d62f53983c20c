//! The state of the resume handle in a builder, and which setters each state allows.
//!
//! It follows `cell`. `A` is the authority of the setter called, and `How` is `Bound` for the
//! plain setter and `Conditional` for the `maybe_` one.

use core::marker::PhantomData;

use crate::EraseLane;
use crate::authority::{Own, Parent, Redispatch};
use crate::cell::{Allows, Bound, Conditional, Done, Optional, Refused, ThisSite};

/// The lane's authority is `A`, and its handle is in the cell state `S`.
pub struct Resumes<A, S>(PhantomData<(A, S)>);

/// A resume setter may be called.
///
/// `Self` is the `Declaration`, which is also the reason for each resume setter that a lane refuses.
pub trait AllowsResumeSetter<S, A, How, L> {}

// An external lane chooses its authority, so its state names none.
impl<K, A, How, L> AllowsResumeSetter<Conditional, A, How, L> for K {}
impl<K, A, How, L> AllowsResumeSetter<Optional, A, How, L> for K {}
impl<K, A, How, L> AllowsResumeSetter<Done, A, How, L> for K where K: Allows<ThisSite, L> {}
impl<K, A, How, L> AllowsResumeSetter<Refused<K>, A, How, L> for K where K: Allows<ThisSite, L> {}

macro_rules! authority {
    ($name:ident, not $($other:ident),*) => {
        impl<K, L> AllowsResumeSetter<Resumes<$name, Bound>, $name, Bound, L> for K {}
        impl<K, How, L> AllowsResumeSetter<Resumes<$name, Conditional>, $name, How, L> for K {}
        impl<K, L> AllowsResumeSetter<Resumes<$name, Bound>, $name, Conditional, L> for K
        where K: Allows<ThisSite, L> {}
        $(
            impl<K, S, How, L> AllowsResumeSetter<Resumes<$name, S>, $other, How, L> for K
            where K: Allows<ThisSite, L> {}
        )*
    };
}

authority!(Own, not Parent, Redispatch);
authority!(Parent, not Own, Redispatch);
authority!(Redispatch, not Own, Parent);

/// What a setter was given is `H`, the handle of the builder's own lane.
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
