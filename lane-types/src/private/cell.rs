//! The state of one cell in a builder, and which setters each state allows.
//!
//! In every trait `S` is the state, `C` the capability's marker and `L` the lane's. A call that is
//! not allowed still has an impl, whose bound fails with the right message.
//!
//! `Self` is the `Declaration`, `K`: a type private to the declaring module. The orphan rule thus refuses any
//! impl from outside that module, and rustc, which lists no blanket impls, keeps its errors short.

use core::marker::PhantomData;

use crate::site;

/// What every failing bound is on. A lane would do, but rustc would then quote where it is defined.
pub enum ThisSite {}

/// The site must call the plain setter.
pub enum Bound {}
/// The site must call the plain setter or the `maybe_` one.
pub enum Conditional {}
/// The site may call either setter, or neither.
pub enum Optional {}
/// The site may call no setter, for the reason `R`.
pub struct Refused<R>(PhantomData<R>);
/// The site has set it.
pub enum Done {}

/// Has a type for its parameter, and no value. It costs rustc less to check than `PhantomData`.
pub type Nothing<T> = [T; 0];

/// The plain setter may be called.
pub trait AllowsSetter<S, C, L> {}
/// The `maybe_` setter may be called.
pub trait AllowsMaybeSetter<S, C, L> {}
/// Implemented for each reason and each lane that gives it, with a bound on the site `T` that fails
/// in that lane's words.
pub trait Allows<T, L> {}

impl<K, C, L> AllowsSetter<Bound, C, L> for K {}
impl<K, C, L> AllowsSetter<Conditional, C, L> for K {}
impl<K, C, L> AllowsSetter<Optional, C, L> for K {}
impl<K, C, L> AllowsSetter<Done, C, L> for K where ThisSite: site::SetsOnce<C, L> {}
impl<K, C, L, R> AllowsSetter<Refused<R>, C, L> for K where R: Allows<ThisSite, L> {}

impl<K, C, L> AllowsMaybeSetter<Conditional, C, L> for K {}
impl<K, C, L> AllowsMaybeSetter<Optional, C, L> for K {}
impl<K, C, L> AllowsMaybeSetter<Bound, C, L> for K where ThisSite: site::MayOmit<C, L> {}
impl<K, C, L> AllowsMaybeSetter<Done, C, L> for K where ThisSite: site::SetsOnce<C, L> {}
impl<K, C, L, R> AllowsMaybeSetter<Refused<R>, C, L> for K where R: Allows<ThisSite, L> {}

// `no_implicit_prelude` hides the attribute that gives a trait its message, so a declaration that has
// it uses the three below in place of its own. `K` is the `Declaration`, so that no outsider can implement them.

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "the declaration of lane `{L}` rules out this call",
    label = "remove this call",
    note = "the lane's page in rustdoc gives the reason"
)]
pub trait MayCall<K, L> {}

/// The cell is set.
#[diagnostic::on_unimplemented(
    message = "lane `{L}` never sets `{C}`",
    label = "call its setter before this"
)]
pub trait IsSet<K, C, L> {}

impl<K, C, L> IsSet<K, C, L> for Done {}

/// The resume handle is given.
#[diagnostic::on_unimplemented(
    message = "lane `{L}` is never given its resume handle",
    label = "call its resume setter before this"
)]
pub trait IsGiven<K, L> {}

impl<K, L> IsGiven<K, L> for Done {}
