//! A lane as a type.

use super::authority::Authority;
use crate::{__private::LiveLane, Lane};

/// The type of a live lane, such as `turn::lanes::Lead`. `#[lane_matrix]` implements it.
///
/// Use it as a bound, so that the declaration and not the caller says what a lane is.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the type of a live lane",
    label = "name one such as `turn::lanes::Lead`"
)]
pub trait LaneType: LiveLane {
    /// Who reads what the lane leaves behind.
    type Authority: Authority;

    /// The lane's row in its `MATRIX`.
    const ROW: &'static Lane;
}

/// Stands for the lane in a type whose lane is known only at run time.
#[derive(Debug)]
pub enum AnyLane {}

/// Stands for the lane in the type of an external lane's resume handle.
///
/// It is not [`AnyLane`], so a handle that was taken out of another assembly does not fit.
#[derive(Debug)]
pub enum ExternalLane {}
