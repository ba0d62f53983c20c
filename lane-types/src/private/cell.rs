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
/// As `Conditional`, and what it sets is narrowed by the parent's.
pub enum Narrowed {}
/// It was copied from the parent.
pub enum Inherited {}
/// It was copied from the parent, and the site may set it.
pub enum Overridable {}
/// It is a restriction or a value on an external lane, so the site must answer for it.
pub enum Unanswered {}
/// It is declined, deferred or fixed, for the reason `R`.
pub struct Refused<R>(PhantomData<R>);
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
impl<R> State for Refused<R> {}
impl State for Done {}
impl State for Any {}

/// The plain setter may be called.
pub trait Set<S, C, L> {}
/// The `maybe_` setter may be called.
pub trait SetMaybe<S, C, L> {}
/// `build` may be called.
pub trait Settled<S, C, L> {}
/// Implemented for each reason, with a bound that fails in that reason's own words.
pub trait Explain<C, L> {}

pub(super) mod refusals {
    use crate::__private::refusal;

    refusal!(
        Sets<C>,
        "lane `{Self}` never sets `{C}`, which it declares as bound",
        "call `.{C}(…)` before this"
    );
    refusal!(
        SetsOrSkips<C>,
        "lane `{Self}` never sets `{C}`, which it declares as conditional",
        "call `.{C}(…)` or `.maybe_{C}(…)` before this",
        "to go without it this time, pass `None`, or `false` for a flag, to the `maybe_` setter"
    );
    refusal!(
        Asks<C>,
        "lane `{Self}` never sets `{C}`, which it declares as narrowed",
        "call `.{C}(…)` or `.maybe_{C}(…)` before this",
        "to ask for nothing this time, pass `None`, or `false` for a flag, to the `maybe_` setter"
    );
    refusal!(
        Answers<C>,
        "this external lane gives no answer for `{C}`",
        "call `.{C}(…)` before this",
        "it must be given every value and every restriction; to go without a restriction, say so with its `maybe_` setter"
    );
    refusal!(
        MayLackValue<C>,
        "lane `{Self}` always has the value `{C}`, so its setter takes no `Option`",
        "call `.{C}(…)` instead"
    );
    refusal!(
        SetsOnce<C>,
        "lane `{Self}` sets `{C}` twice",
        "remove this call or the earlier one"
    );
    refusal!(
        MayLack<C>,
        "lane `{Self}` declares `{C}` as bound, so it takes a value and not an `Option`",
        "call `.{C}(…)` instead",
        "if the lane can go without it, declare it `#[conditional(…, when = \"…\")]`"
    );
    refusal!(
        Overrides<C>,
        "lane `{Self}` inherits `{C}` from its parent, so the site cannot set it",
        "remove this call",
        "to let the site ask for one, add `narrowed = \"…\"` or `overridable = \"…\"` to `#[inherited]`"
    );
}

impl<K, C, L> Set<Bound, C, L> for K {}
impl<K, C, L> Set<Conditional, C, L> for K {}
impl<K, C, L> Set<Narrowed, C, L> for K {}
impl<K, C, L> Set<Overridable, C, L> for K {}
impl<K, C, L> Set<Unanswered, C, L> for K {}
impl<K, C, L> Set<Any, C, L> for K {}
impl<K, C, L: refusals::SetsOnce<C>> Set<Done, C, L> for K {}
impl<K, C, L: refusals::Overrides<C>> Set<Inherited, C, L> for K {}
impl<K, C, L, R: Explain<C, L>> Set<Refused<R>, C, L> for K {}

impl<K, C, L> SetMaybe<Conditional, C, L> for K {}
impl<K, C, L> SetMaybe<Narrowed, C, L> for K {}
impl<K, C, L> SetMaybe<Overridable, C, L> for K {}
impl<K, C, L> SetMaybe<Unanswered, C, L> for K {}
impl<K, C, L> SetMaybe<Any, C, L> for K {}
impl<K, C, L: refusals::MayLack<C>> SetMaybe<Bound, C, L> for K {}
impl<K, C, L: refusals::SetsOnce<C>> SetMaybe<Done, C, L> for K {}
impl<K, C, L: refusals::Overrides<C>> SetMaybe<Inherited, C, L> for K {}
impl<K, C, L, R: Explain<C, L>> SetMaybe<Refused<R>, C, L> for K {}

impl<K, C, L> Settled<Done, C, L> for K {}
impl<K, C, L> Settled<Inherited, C, L> for K {}
impl<K, C, L> Settled<Overridable, C, L> for K {}
impl<K, C, L> Settled<Any, C, L> for K {}
impl<K, C, L, R> Settled<Refused<R>, C, L> for K {}
impl<K, C, L: refusals::Sets<C>> Settled<Bound, C, L> for K {}
impl<K, C, L: refusals::SetsOrSkips<C>> Settled<Conditional, C, L> for K {}
impl<K, C, L: refusals::Asks<C>> Settled<Narrowed, C, L> for K {}
impl<K, C, L: refusals::Answers<C>> Settled<Unanswered, C, L> for K {}

/// The refusal for every reason where `no_implicit_prelude` rules out one in the author's words.
#[diagnostic::on_unimplemented(
    message = "the declaration of lane `{L}` rules out this call",
    label = "remove this call",
    note = "the lane's page in rustdoc gives the reason"
)]
pub trait Allows<C, L> {}
