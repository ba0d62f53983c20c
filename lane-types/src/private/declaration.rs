//! What a declaration asks of the author's types, each with the words of its error.

/// `Clone`, with an error that names the cell.
#[diagnostic::on_unimplemented(
    message = "lane `{L}` inherits `{C}`, whose type is not `Clone`",
    label = "a child clones what it inherits or narrows from its parent",
    note = "make it `Clone`, or hold it by `&` or `Arc`"
)]
pub trait Inherit<C, L>: Sized {
    /// Clones the whole `Option`, which for a reference is a plain copy.
    fn copy_slot(parent: &Option<Self>) -> Option<Self>;

    /// Clones a value.
    fn copy_value(parent: &Self) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Clone, C, L> Inherit<C, L> for T {
    #[inline(always)]
    fn copy_slot(parent: &Option<Self>) -> Option<Self> {
        parent.clone()
    }

    #[inline(always)]
    fn copy_value(parent: &Self) -> Option<Self> {
        Some(parent.clone())
    }
}

/// `Copy`, with an error that says why.
#[diagnostic::on_unimplemented(
    message = "the context, `{Self}`, is not `Copy`",
    label = "each expression in the declaration gets a copy of it",
    note = "make it a shared reference, as in `type Context<'a> = &'a Host;`"
)]
pub trait IsCopy: Sized {
    /// Copies it.
    fn copy(context: &Self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Copy> IsCopy for T {
    #[inline(always)]
    fn copy(context: &Self) -> Self {
        *context
    }
}

/// A variant of the remote enum `B` that is a value by itself.
#[diagnostic::on_unimplemented(
    message = "this variant of `{B}` has fields, so that enum cannot be `remote`",
    label = "a lane is only a name",
    note = "remove `remote`, and turn a `{B}` into the declared enum with a `match`; `lane_types::manual::workspaces` shows how"
)]
pub trait WithoutFields<B> {
    /// `Self`. Returned under this name, it is not inferred from what the caller expects.
    type Same;
}

#[diagnostic::do_not_recommend]
impl<B> WithoutFields<B> for B {
    type Same = B;
}

/// Gives `variant` back.
pub const fn without_fields<B, V: WithoutFields<B, Same = V>>(variant: V) -> V::Same {
    variant
}

/// Implemented for each capabilities struct, so that a `Default` impl anywhere is a conflict.
/// Its name is all that rustc's message can say.
pub trait CapabilitiesMayNotImplementDefault {}

impl<T: Default> CapabilitiesMayNotImplementDefault for T {}
