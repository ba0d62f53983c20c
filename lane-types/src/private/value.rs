//! The state of one value in a builder, and which calls each state allows.
//!
//! It follows `cell`, except that the state itself holds the value. So `build` has nothing to
//! unwrap, and a value needs no `Default`.

use core::marker::PhantomData;

use crate::cell::{
    AllowsBuild, AllowsMaybeSetter, AllowsSetter, Any, Bound, Merge, State, ThisSite, Unanswered,
};
use crate::site;

/// There is no value yet, in the cell state `S`.
pub struct Unset<S>(PhantomData<S>);
/// There is a value, in the cell state `S`.
pub struct With<S, T>(T, PhantomData<S>);

/// Starts a value that the site must set.
#[inline(always)]
pub fn unset<S>() -> Unset<S> {
    Unset(PhantomData)
}

/// Holds `value` in whatever state is expected.
#[inline(always)]
pub fn with<S, T>(value: T) -> With<S, T> {
    With(value, PhantomData)
}

/// The plain setter may be called.
pub trait AllowsValueSetter<S, T, C, L> {
    /// What the lane then holds.
    fn set(state: S, asked: T, narrow: impl FnOnce(T, T) -> T) -> T;
}

/// The `maybe_` setter may be called.
pub trait AllowsMaybeValueSetter<S, T, C, L> {
    /// What the lane then holds.
    fn set(state: S, asked: Option<T>, narrow: impl FnOnce(T, T) -> T) -> T;
}

/// `build` may be called.
pub trait ValueAllowsBuild<S, T, C, L> {
    /// What the lane holds.
    fn take(state: S) -> T;
}

impl<K, S, T, C, L> AllowsValueSetter<Unset<S>, T, C, L> for K {
    #[inline(always)]
    fn set(_: Unset<S>, asked: T, _: impl FnOnce(T, T) -> T) -> T {
        asked
    }
}

impl<K: AllowsSetter<S, C, L>, S: State, T, C, L> AllowsValueSetter<With<S, T>, T, C, L> for K {
    #[inline(always)]
    fn set(parent: With<S, T>, asked: T, narrow: impl FnOnce(T, T) -> T) -> T {
        merge(parent, asked, narrow)
    }
}

impl<K: AllowsMaybeSetter<S, C, L>, S: State, T, C, L> AllowsMaybeValueSetter<With<S, T>, T, C, L>
    for K
{
    #[inline(always)]
    fn set(parent: With<S, T>, asked: Option<T>, narrow: impl FnOnce(T, T) -> T) -> T {
        match asked {
            Some(asked) => merge(parent, asked, narrow),
            None => parent.0,
        }
    }
}

#[inline(always)]
fn merge<S: State, T>(parent: With<S, T>, asked: T, narrow: impl FnOnce(T, T) -> T) -> T {
    match S::MERGE {
        Merge::Narrow => narrow(parent.0, asked),
        Merge::Override | Merge::Replace => asked,
    }
}

impl<K, S, T, C, L> AllowsMaybeValueSetter<Unset<S>, T, C, L> for K
where
    ThisSite: site::MayOmitTheValue<C, L>,
{
    fn set(_: Unset<S>, _: Option<T>, _: impl FnOnce(T, T) -> T) -> T {
        match <ThisSite as site::MayOmitTheValue<C, L>>::UNREACHABLE {}
    }
}

impl<K: AllowsBuild<S, C, L>, S, T, C, L> ValueAllowsBuild<With<S, T>, T, C, L> for K {
    #[inline(always)]
    fn take(state: With<S, T>) -> T {
        state.0
    }
}

impl<K, T, C, L> ValueAllowsBuild<Unset<Bound>, T, C, L> for K
where
    ThisSite: site::Sets<C, L>,
{
    fn take(_: Unset<Bound>) -> T {
        match <ThisSite as site::Sets<C, L>>::UNREACHABLE {}
    }
}

impl<K, T, C, L> ValueAllowsBuild<Unset<Unanswered>, T, C, L> for K
where
    ThisSite: site::AnswersFor<C, L>,
{
    fn take(_: Unset<Unanswered>) -> T {
        match <ThisSite as site::AnswersFor<C, L>>::UNREACHABLE {}
    }
}

impl<K, T, C, L> AllowsValueSetter<Any, T, C, L> for K {
    fn set(state: Any, _: T, _: impl FnOnce(T, T) -> T) -> T {
        match state {}
    }
}

impl<K, T, C, L> AllowsMaybeValueSetter<Any, T, C, L> for K {
    fn set(state: Any, _: Option<T>, _: impl FnOnce(T, T) -> T) -> T {
        match state {}
    }
}

impl<K, T, C, L> ValueAllowsBuild<Any, T, C, L> for K {
    fn take(state: Any) -> T {
        match state {}
    }
}
