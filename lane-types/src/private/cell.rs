//! The state of one cell in a builder, and which calls each state allows.
//!
//! In every trait `S` is the state, `C` the capability's marker and `L` the lane's. A call that is
//! not allowed still has an impl, whose bound fails with the right message.
//!
//! `Self` is the `Declaration`, `K`: a type private to the declaring module. The orphan rule thus refuses any
//! impl from outside that module, and rustc, which lists no blanket impls, keeps its errors short.

use crate::site;

/// What every failing bound is on. A lane would do, but rustc would then quote where it is defined.
pub enum ThisSite {}

/// The site must set it.
pub enum Bound {}
/// The site must set it, and may use the `maybe_` setter.
pub enum Conditional {}
/// As `Conditional`, and what it sets is narrowed by the parent's.
pub enum Narrowed {}
/// It was copied from the parent.
pub enum Inherited {}
/// It was copied from the parent, and the site may set it.
pub enum Overridable {}
/// It is a restriction or a value on an external lane, so the site must answer for it.
pub enum Unanswered {}
/// It is declined, deferred or fixed, for its lane's reason number `N`.
pub enum Refused<const N: usize> {}
/// The site has set it.
pub enum Done {}
/// Anything goes: a power on an external lane, or a cell whose declaration already has an error.
pub enum Any {}

/// What a setter does with the parent's, on a capability that some lane narrows or overrides.
pub enum Merge {
    /// There is no parent's.
    Replace,
    /// The parent's stays unless the site supplies one.
    Override,
    /// The two are narrowed into one.
    Narrow,
}

/// Any of the states.
pub trait State {
    /// What a setter does in it.
    const MERGE: Merge = Merge::Replace;
}

impl State for Narrowed {
    const MERGE: Merge = Merge::Narrow;
}
impl State for Overridable {
    const MERGE: Merge = Merge::Override;
}
impl State for Bound {}
impl State for Conditional {}
impl State for Inherited {}
impl State for Unanswered {}
impl<const N: usize> State for Refused<N> {}
impl State for Done {}
impl State for Any {}

/// The plain setter may be called.
pub trait AllowsSetter<S, C, L> {}
/// The `maybe_` setter may be called.
pub trait AllowsMaybeSetter<S, C, L> {}
/// The `maybe_` setter of a value may be called.
pub trait AllowsMaybeValueSetter<S, C, L> {}
/// `build` may be called.
pub trait AllowsBuild<S, C, L> {}
/// Implemented for each reason and each lane that gives it, with a bound that fails in its own words.
pub trait Allows<C, L> {}

/// Implemented for each `Declaration`, for each state `S` in which it refuses a call.
pub trait Explains<S> {
    /// A private type that stands for `S`.
    type Reason;
}

macro_rules! refused {
    ($($name:ident $number:literal)*) => {$(
        /// A refused state.
        pub type $name = Refused<$number>;
    )*};
}

refused! {
    Refused0 0 Refused1 1 Refused2 2 Refused3 3 Refused4 4 Refused5 5 Refused6 6 Refused7 7
    Refused8 8 Refused9 9 Refused10 10 Refused11 11 Refused12 12 Refused13 13 Refused14 14 Refused15 15
    Refused16 16 Refused17 17 Refused18 18 Refused19 19 Refused20 20 Refused21 21 Refused22 22 Refused23 23
    Refused24 24 Refused25 25 Refused26 26 Refused27 27 Refused28 28 Refused29 29 Refused30 30 Refused31 31
}

impl<K, C, L> AllowsSetter<Bound, C, L> for K {}
impl<K, C, L> AllowsSetter<Conditional, C, L> for K {}
impl<K, C, L> AllowsSetter<Narrowed, C, L> for K {}
impl<K, C, L> AllowsSetter<Overridable, C, L> for K {}
impl<K, C, L> AllowsSetter<Unanswered, C, L> for K {}
impl<K, C, L> AllowsSetter<Any, C, L> for K {}
impl<K, C, L> AllowsSetter<Done, C, L> for K where ThisSite: site::SetsOnce<C, L> {}
impl<K, C, L> AllowsSetter<Inherited, C, L> for K where ThisSite: site::MayOverride<C, L> {}
impl<K, C, L, const N: usize> AllowsSetter<Refused<N>, C, L> for K where
    K: Explains<Refused<N>, Reason: Allows<C, L>>
{
}

impl<K, C, L> AllowsMaybeSetter<Conditional, C, L> for K {}
impl<K, C, L> AllowsMaybeSetter<Narrowed, C, L> for K {}
impl<K, C, L> AllowsMaybeSetter<Overridable, C, L> for K {}
impl<K, C, L> AllowsMaybeSetter<Unanswered, C, L> for K {}
impl<K, C, L> AllowsMaybeSetter<Any, C, L> for K {}
impl<K, C, L> AllowsMaybeSetter<Bound, C, L> for K where ThisSite: site::MayOmit<C, L> {}
impl<K, C, L> AllowsMaybeSetter<Done, C, L> for K where ThisSite: site::SetsOnce<C, L> {}
impl<K, C, L> AllowsMaybeSetter<Inherited, C, L> for K where ThisSite: site::MayOverride<C, L> {}
impl<K, C, L, const N: usize> AllowsMaybeSetter<Refused<N>, C, L> for K where
    K: Explains<Refused<N>, Reason: Allows<C, L>>
{
}

impl<K, C, L> AllowsMaybeValueSetter<Narrowed, C, L> for K {}
impl<K, C, L> AllowsMaybeValueSetter<Overridable, C, L> for K {}
impl<K, C, L> AllowsMaybeValueSetter<Any, C, L> for K {}
impl<K, C, L> AllowsMaybeValueSetter<Bound, C, L> for K where ThisSite: site::MayOmitTheValue<C, L> {}
impl<K, C, L> AllowsMaybeValueSetter<Unanswered, C, L> for K where
    ThisSite: site::MayOmitTheValue<C, L>
{
}
impl<K, C, L> AllowsMaybeValueSetter<Done, C, L> for K where ThisSite: site::SetsOnce<C, L> {}
impl<K, C, L> AllowsMaybeValueSetter<Inherited, C, L> for K where ThisSite: site::MayOverride<C, L> {}
impl<K, C, L, const N: usize> AllowsMaybeValueSetter<Refused<N>, C, L> for K where
    K: Explains<Refused<N>, Reason: Allows<C, L>>
{
}

impl<K, C, L> AllowsBuild<Done, C, L> for K {}
impl<K, C, L> AllowsBuild<Inherited, C, L> for K {}
impl<K, C, L> AllowsBuild<Overridable, C, L> for K {}
impl<K, C, L> AllowsBuild<Any, C, L> for K {}
impl<K, C, L, const N: usize> AllowsBuild<Refused<N>, C, L> for K {}
impl<K, C, L> AllowsBuild<Bound, C, L> for K where ThisSite: site::Sets<C, L> {}
impl<K, C, L> AllowsBuild<Conditional, C, L> for K where ThisSite: site::SetsOrSkips<C, L> {}
impl<K, C, L> AllowsBuild<Narrowed, C, L> for K where ThisSite: site::AsksFor<C, L> {}
impl<K, C, L> AllowsBuild<Unanswered, C, L> for K where ThisSite: site::AnswersFor<C, L> {}

/// The refusal for every reason where `no_implicit_prelude` rules out one in the author's words.
#[diagnostic::on_unimplemented(
    message = "the declaration of lane `{L}` rules out this call",
    label = "remove this call",
    note = "the lane's page in rustdoc gives the reason"
)]
pub trait IsAllowed<D, C, L> {}
