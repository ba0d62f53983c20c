//! The words of those errors at a site that a declaration does not write for itself.
//!
//! Each is a trait whose bound fails with its message. rustc may print `{L}` and `{C}` as paths, so
//! neither stands in any advice.

use crate::cell::Done;

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "lane `{L}` sets `{C}` twice",
    label = "remove this call or the earlier one"
)]
pub trait SetsOnce<C, L> {}

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "lane `{L}` always holds `{C}`, so its setter takes no `Option`",
    label = "call the setter without `maybe_`",
    note = "a lane can go without a slot or a flag that it declares as `conditional`"
)]
pub trait MayOmit<C, L> {}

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
