//! How ordinary code reaches a declaration's types.

use crate::{LaneId, Matrix, ResumeAuthority};

/// The `#[capabilities]` struct of a declaration whose lanes enum is `B`.
///
/// `#[lane_matrix]` implements it. Use it as a bound in code that serves any matrix.
pub trait Capabilities<B> {
    /// The declaration's table.
    const MATRIX: &'static Matrix;

    /// Proof of being the declaring module: nobody else can make one.
    #[doc(hidden)]
    type Seal;

    /// A witness's rerun may empty a cell: the matrix has `witnesses`, and this is a debug build.
    #[doc(hidden)]
    const __CAN_EMPTY: bool = false;

    /// The file and line that tell this matrix from another of its name.
    #[cfg(lane_types_witnesses)]
    #[doc(hidden)]
    const __DECLARED_AT: &'static str;

    /// The lane's index in [`Matrix::lanes`].
    #[doc(hidden)]
    fn __row(lane: B) -> usize;

    #[doc(hidden)]
    fn __is_filled(&self, column: usize) -> bool;

    #[doc(hidden)]
    fn __clear(&mut self, column: usize);
}

/// A `#[capabilities]` struct that has `mutable` fields. `#[lane_matrix]` implements it.
pub trait MutableFields {
    /// A struct with a mutable borrow for each of them.
    type Fields<'a>
    where
        Self: 'a;

    #[doc(hidden)]
    fn __mutable(&mut self) -> Self::Fields<'_>;
}

/// What an assembly holds as its resume handle: the `#[resume]` enum, the `#[resume]` alias with
/// its lane erased, or [`ResumeAuthority`] where the declaration has neither.
pub trait ResumeHandle {
    /// The authority that this handle serves.
    fn authority(&self) -> ResumeAuthority;

    /// Whether this plugin lane may take the handle. One that knows its lane refuses the others.
    fn is_for(&self, _lane: &LaneId) -> bool {
        true
    }
}

impl ResumeHandle for ResumeAuthority {
    fn authority(&self) -> ResumeAuthority {
        *self
    }
}

/// A resume handle with its lane in its type, which an assembly holds without it.
///
/// For `#[resume] type Resume<L> = Log<L>`, implement it for every `L`, with no bound on `L`.
///
/// ```
/// use lane_types::{AnyLane, EraseLane, LaneType, ResumeAuthority, ResumeHandle};
/// use std::marker::PhantomData;
///
/// pub struct Log<L>(&'static lane_types::Lane, PhantomData<L>);
///
/// impl<L: LaneType> Log<L> {
///     pub fn open() -> Self {
///         Self(L::ROW, PhantomData)
///     }
/// }
///
/// impl<L> EraseLane for Log<L> {
///     type Erased = Log<AnyLane>;
///
///     fn erase_lane(self) -> Log<AnyLane> {
///         Log(self.0, PhantomData)
///     }
/// }
///
/// impl<L> ResumeHandle for Log<L> {
///     fn authority(&self) -> ResumeAuthority {
///         self.0.authority
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "the resume handle `{Self}` does not implement `EraseLane`",
    label = "an assembly holds this with its lane erased",
    note = "implement `lane_types::EraseLane` for it, with no bound on the lane"
)]
pub trait EraseLane {
    /// The same handle, with [`AnyLane`](crate::AnyLane) for its lane.
    type Erased;

    /// Forgets the lane's type.
    fn erase_lane(self) -> Self::Erased;
}
