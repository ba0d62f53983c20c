//! A lane's row, as a type. A constant for each lane would be a body of its own for rustc to check.

use crate::{Lane, Matrix};

/// A declaration's key.
pub trait Declares {
    /// Its table.
    const MATRIX: &'static Matrix;
}

/// A key, and the two hexadecimal digits of a row's index.
pub trait Row {
    /// That row.
    const ROW: &'static Lane;
}

impl<K: Declares, High: Digit, Low: Digit> Row for (K, High, Low) {
    const ROW: &'static Lane = &K::MATRIX.lanes[High::VALUE * 16 + Low::VALUE];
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
