//! A lane's row, as a type. A constant for each lane would be a body of its own for rustc to check,
//! which adds a tenth to what a matrix of many lanes costs.

use crate::{Lane, LaneType, Matrix, authority::Authority};

/// Implemented for each `Declaration`.
pub trait Declares {
    /// Its table.
    const MATRIX: &'static Matrix;
}

/// Implemented for each live lane. With no bound here, rustc checks nothing until a lane is used.
#[doc(hidden)]
pub trait LiveLane: 'static {
    /// Its declaration, its authority, and the two hexadecimal digits of its row's index.
    type Row;
}

#[diagnostic::do_not_recommend]
impl<L, D: Declares, A: Authority, High: Digit, Low: Digit> LaneType for L
where
    L: LiveLane<Row = (D, A, High, Low)>,
{
    type Authority = A;

    const ROW: &'static Lane = &D::MATRIX.lanes[High::VALUE * 16 + Low::VALUE];
}

/// A number below 16.
pub trait Digit {
    /// The number.
    const VALUE: usize;
}

macro_rules! digits {
    ($($name:ident $value:literal)*) => {$(
        /// A digit.
        pub enum $name {}

        impl Digit for $name {
            const VALUE: usize = $value;
        }
    )*};
}

digits!(N0 0 N1 1 N2 2 N3 3 N4 4 N5 5 N6 6 N7 7 N8 8 N9 9 N10 10 N11 11 N12 12 N13 13 N14 14 N15 15);
