//! Filling one slot of a draft.

use core::mem;

/// Fills a slot that the builder's state shows to be empty.
///
/// An assignment would drop the old value. That could unwind, which keeps the optimiser from taking
/// the builder apart, and every setter would then copy all of it.
#[inline(always)]
pub fn fill<T>(slot: &mut Option<T>, value: Option<T>) {
    mem::forget(mem::replace(slot, value));
}

/// `Clone`, with an error that names the cell.
#[diagnostic::on_unimplemented(
    message = "lane `{L}` inherits `{C}`, whose type is not `Clone`",
    label = "an inherited capability is cloned from the parent",
    note = "hold it by `&` or `Arc`, or add `narrowed = \"…\"` so that the site supplies it"
)]
pub trait Inherit<C, L>: Sized {
    /// Clones the whole `Option`, which for a reference is a plain copy.
    fn copy_of(parent: &Option<Self>) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Clone, C, L> Inherit<C, L> for T {
    #[inline(always)]
    fn copy_of(parent: &Option<Self>) -> Option<Self> {
        parent.clone()
    }
}

/// A bit for each narrowed cell where the parent holds nothing.
pub struct Barred([u64; 4]);

impl Barred {
    /// No cell is barred.
    pub const NONE: Self = Self([0; 4]);

    /// Keeps a narrowed cell empty if the parent's is.
    #[inline]
    pub fn narrow<T>(&mut self, column: usize, parent: &Option<T>) {
        self.0[column / 64] |= u64::from(parent.is_none()) << (column % 64);
    }

    /// What a cell that some lane narrows may take of `value`.
    #[inline]
    pub fn admit<T>(&self, column: usize, value: Option<T>) -> Option<T> {
        value.filter(|_| self.0[column / 64] & (1 << (column % 64)) == 0)
    }
}
