//! The words of those errors at a site that a declaration does not write for itself.
//!
//! Each is a trait whose bound fails with its message. rustc may print `{L}` and `{C}` as paths, so
//! neither stands in any advice.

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
    note = "to let a lane go without a slot or a flag, declare it `conditional` there"
)]
pub trait MayOmit<C, L> {}
