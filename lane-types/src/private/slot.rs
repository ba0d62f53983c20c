//! Filling one cell of a draft.

use core::mem;

use super::{Merge, State};

/// Fills a slot that the builder's state shows to be empty.
///
/// An assignment would drop the old value. That could unwind, which keeps the optimiser from taking
/// the builder apart, and every setter would then copy all of it.
#[inline(always)]
pub fn fill<T>(slot: &mut T, value: T) {
    mem::forget(mem::replace(slot, value));
}

/// A slot or a flag. Its default is empty.
pub trait Optional: Default {
    /// Whether it holds anything.
    fn is_filled(&self) -> bool;
}

impl<T> Optional for Option<T> {
    #[inline(always)]
    fn is_filled(&self) -> bool {
        self.is_some()
    }
}

impl Optional for bool {
    #[inline(always)]
    fn is_filled(&self) -> bool {
        *self
    }
}

/// Sets a slot or flag that may already hold the parent's, as the state `S` says.
#[inline(always)]
pub fn merge<S: State, T: Optional>(slot: &mut T, asked: T, narrow: impl FnOnce(T, T) -> T) {
    let parent = mem::take(slot);
    let merged = match S::MERGE {
        Merge::Narrow => narrow(parent, asked),
        Merge::Override if !asked.is_filled() => parent,
        Merge::Override | Merge::Replace => asked,
    };
    fill(slot, merged);
}

/// A power is held only where both have it.
#[inline(always)]
pub fn narrow_power<T>(
    parent: Option<T>,
    asked: Option<T>,
    narrow: impl FnOnce(T, T) -> T,
) -> Option<T> {
    Some(narrow(parent?, asked?))
}

/// A restriction is held where either has it. So is a value, which the parent always has.
#[inline(always)]
pub fn narrow_restriction<T>(
    parent: Option<T>,
    asked: Option<T>,
    narrow: impl FnOnce(T, T) -> T,
) -> Option<T> {
    match (parent, asked) {
        (Some(parent), Some(asked)) => Some(narrow(parent, asked)),
        (parent, None) => parent,
        (None, asked) => asked,
    }
}

/// Stands in for `narrow` where a capability has none.
#[inline(always)]
pub fn take_asked<T>(_parent: T, asked: T) -> T {
    asked
}

/// A bit for each narrowed power that the parent lacks. A slot with no `narrow` need not be `Clone`,
/// so this is all that the child takes from it.
pub struct ParentLacks([u64; 4]);

impl ParentLacks {
    /// Where there is no parent, or before it is asked.
    pub const NOTHING: Self = Self([0; 4]);

    /// Notes whether the parent's slot is empty.
    #[inline]
    pub fn note<T>(&mut self, column: usize, parent: &Option<T>) {
        self.0[column / 64] |= u64::from(parent.is_none()) << (column % 64);
    }

    /// What the child gets of `asked`.
    #[inline]
    pub fn allow<T>(&self, column: usize, asked: Option<T>) -> Option<T> {
        asked.filter(|_| self.0[column / 64] & (1 << (column % 64)) == 0)
    }
}
