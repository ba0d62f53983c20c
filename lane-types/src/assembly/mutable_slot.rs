//! How a loop changes what a slot holds, without filling or emptying it.

use core::fmt;

/// A slot that is `mutable`, from [`Held::mutable`](crate::Held::mutable). The loop can change what
/// the slot holds. Only the lane's declaration and its site decide whether the slot is filled.
///
/// ```
/// #[lane_types::lane_matrix]
/// mod turn {
///     #[capabilities]
///     pub struct Capabilities {
///         #[capability(neutral, mutable)]
///         pub notes: Option<String>,
///     }
///
///     #[lanes]
///     pub enum Lane {
///         #[resume(Own)]
///         #[bound(notes)]
///         Lead,
///     }
/// }
///
/// let mut lead = turn::lanes::Lead::builder().notes("read".into()).resume_own().build();
/// if let Some(notes) = lead.mutable().notes.get_mut() {
///     notes.push_str(", tested");
/// }
/// assert_eq!(lead.notes.as_deref(), Some("read, tested"));
/// ```
// With a plain `Option<&mut T>`, `held.mutable().notes = None` would compile and change only a temporary.
pub struct MutableSlot<'a, T>(Option<&'a mut T>);

/// Makes a [`MutableSlot`].
#[inline]
pub fn mutable_slot<T>(slot: &mut Option<T>) -> MutableSlot<'_, T> {
    MutableSlot(slot.as_mut())
}

impl<'a, T> MutableSlot<'a, T> {
    /// What the slot holds, or `None` if it is empty.
    #[inline]
    #[must_use]
    pub fn get_mut(self) -> Option<&'a mut T> {
        self.0
    }
}

impl<T> fmt::Debug for MutableSlot<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MutableSlot").finish_non_exhaustive()
    }
}
