//! The state of one cell in a builder, and which calls each state allows.
//!
//! In every trait `S` is the state, `C` the capability's marker and `L` the lane's. A call that is
//! not allowed still has an impl, whose bound fails with the right message.
//!
//! `Self` is the key, `K`: a type private to the declaring module. The orphan rule thus refuses any
//! impl from outside that module, and rustc, which lists no blanket impls, keeps its errors short.

use core::marker::PhantomData;

/// The site must set it.
pub enum Bound {}
/// The site must set it, and may use the `maybe_` setter.
pub enum Conditional {}
/// It was copied from the parent.
pub enum Inherited {}
/// It is declined or deferred, for the reason `R`.
pub struct Refused<R>(PhantomData<R>);
/// The site has set it.
pub enum Done {}
/// Anything goes: a cell of a fixture, or one whose declaration already has an error.
pub enum Any {}

/// Stands where the lane does, in a fixture's builder.
pub enum Fixture {}

/// The plain setter may be called.
pub trait Set<S, C, L> {}
/// The `maybe_` setter may be called.
pub trait SetMaybe<S, C, L> {}
/// `build` may be called.
pub trait Settled<S, C, L> {}
/// Implemented for each reason, with a bound that fails in that reason's own words.
pub trait Explain<C, L> {}

mod refusals {
    use crate::__private::refusal;

    refusal!(
        Sets<C>,
        "lane `{Self}` never sets `{C}`, which it declares as bound",
        "call its setter before this"
    );
    refusal!(
        SetsOrSkips<C>,
        "lane `{Self}` never sets `{C}`, which it holds at times",
        "call its setter, or its `maybe_` setter, before this",
        "to go without it this time, pass `None` to the `maybe_` setter"
    );
    refusal!(
        SetsOnce<C>,
        "lane `{Self}` sets `{C}` twice",
        "remove this call or the earlier one"
    );
    refusal!(
        MayLack<C>,
        "lane `{Self}` declares `{C}` as bound, so it takes a value and not an `Option`",
        "call the setter without `maybe_`",
        "if the lane can go without it, declare it `#[conditional(…, when = \"…\")]`"
    );
    refusal!(
        Overrides<C>,
        "lane `{Self}` inherits `{C}` from its parent, so the site cannot set it",
        "remove this call",
        "to give the child less than its parent has, declare it `#[inherited(…, narrowed = \"…\")]`"
    );
}

impl<K, C, L> Set<Bound, C, L> for K {}
impl<K, C, L> Set<Conditional, C, L> for K {}
impl<K, C, L> Set<Any, C, L> for K {}
impl<K, C, L: refusals::SetsOnce<C>> Set<Done, C, L> for K {}
impl<K, C, L: refusals::Overrides<C>> Set<Inherited, C, L> for K {}
impl<K, C, L, R: Explain<C, L>> Set<Refused<R>, C, L> for K {}

impl<K, C, L> SetMaybe<Conditional, C, L> for K {}
impl<K, C, L> SetMaybe<Any, C, L> for K {}
impl<K, C, L: refusals::MayLack<C>> SetMaybe<Bound, C, L> for K {}
impl<K, C, L: refusals::SetsOnce<C>> SetMaybe<Done, C, L> for K {}
impl<K, C, L: refusals::Overrides<C>> SetMaybe<Inherited, C, L> for K {}
impl<K, C, L, R: Explain<C, L>> SetMaybe<Refused<R>, C, L> for K {}

impl<K, C, L> Settled<Done, C, L> for K {}
impl<K, C, L> Settled<Inherited, C, L> for K {}
impl<K, C, L> Settled<Any, C, L> for K {}
impl<K, C, L, R> Settled<Refused<R>, C, L> for K {}
impl<K, C, L: refusals::Sets<C>> Settled<Bound, C, L> for K {}
impl<K, C, L: refusals::SetsOrSkips<C>> Settled<Conditional, C, L> for K {}

/// The refusal for every reason where `no_implicit_prelude` rules out one in the author's words.
#[diagnostic::on_unimplemented(
    message = "the declaration of lane `{L}` rules out this call",
    label = "remove this call",
    note = "the lane's page in rustdoc gives the reason"
)]
pub trait Allows<C, L> {}
