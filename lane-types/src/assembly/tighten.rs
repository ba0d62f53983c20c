//! The one change that a loop may make to a field that has `narrow`.

use core::fmt;

/// A field that is `mutable` and has `narrow`, from [`Held::mutable`](crate::Held::mutable). The loop
/// can make it tighter, and can do nothing else with it.
///
/// ```
/// #[lane_types::lane_matrix]
/// mod turn {
///     #[capabilities]
///     pub struct Capabilities {
///         #[capability(restriction, narrow = Ord::min, mutable)]
///         pub max_steps: Option<u32>,
///     }
///
///     #[lanes]
///     pub enum Lane {
///         #[resume(Own)]
///         #[conditional(max_steps, when = "the person set a limit")]
///         Lead,
///     }
/// }
///
/// let mut lead = turn::lanes::Lead::builder().maybe_max_steps(None).resume_own().build();
/// lead.mutable().max_steps.tighten(10);
/// lead.mutable().max_steps.tighten(50);
/// assert_eq!(lead.max_steps, Some(10));
/// ```
pub struct Tighten<'a, T> {
    field: Field<'a, T>,
    narrow: fn(T, T) -> T,
}

/// The field behind a [`Tighten`].
pub enum Field<'a, T> {
    /// A value, which is always there.
    Value(&'a mut T),
    /// A slot that is tighter when it is filled.
    Restriction(&'a mut Option<T>),
    /// Any other slot.
    Slot(&'a mut Option<T>),
}

/// Makes a [`Tighten`].
#[inline]
pub fn tightening<T>(field: Field<'_, T>, narrow: fn(T, T) -> T) -> Tighten<'_, T> {
    Tighten { field, narrow }
}

impl<T: Clone> Tighten<'_, T> {
    /// Replaces what the field holds with `narrow(held, asked)`.
    ///
    /// An empty restriction is filled with `asked`. Any other empty slot stays empty.
    pub fn tighten(&mut self, asked: T) {
        let held = match &mut self.field {
            Field::Value(held) => &mut **held,
            Field::Restriction(Some(held)) | Field::Slot(Some(held)) => held,
            Field::Restriction(empty) => {
                **empty = Some(asked);
                return;
            }
            Field::Slot(None) => return,
        };
        // `narrow` takes a clone, so that the field is as it was if `narrow` panics.
        *held = (self.narrow)(held.clone(), asked);
    }
}

impl<T> fmt::Debug for Tighten<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tighten").finish_non_exhaustive()
    }
}
