//! How ordinary code reaches a declaration's types.

use crate::{Matrix, ResumeAuthority};

/// The `#[capabilities]` struct of a declaration whose lanes enum is `B`.
///
/// `#[lane_matrix]` implements it. Use it as a bound in code that serves any matrix.
pub trait Capabilities<B> {
    /// The declaration's table.
    const MATRIX: &'static Matrix;

    /// Proof of being the declaring module: nobody else can make one.
    #[doc(hidden)]
    type Seal;

    /// The lane's index in [`Matrix::lanes`].
    #[doc(hidden)]
    fn __row(lane: B) -> usize;

    #[doc(hidden)]
    fn __is_filled(&self, column: usize) -> bool;

    #[doc(hidden)]
    fn __clear(&mut self, column: usize);
}

/// The `#[resume]` enum of a declaration, or [`ResumeAuthority`] where it has none.
pub trait ResumeHandle {
    /// The authority that this handle serves.
    fn authority(&self) -> ResumeAuthority;
}

impl ResumeHandle for ResumeAuthority {
    fn authority(&self) -> ResumeAuthority {
        *self
    }
}
