//! One row of the table.

use super::{Posture, ResumeAuthority};

/// One place where the turn loop is assembled, with all that it decided.
#[derive(Debug, PartialEq, Eq)]
pub struct Lane {
    /// The wire name: the variant in snake case, unless the declaration gives another.
    pub name: &'static str,
    /// The variant's name in Rust, without any `r#`.
    pub variant: &'static str,
    /// The variant's doc comment, or an empty string.
    pub docs: &'static str,
    /// Who reads what the lane leaves behind.
    pub authority: ResumeAuthority,
    /// Whether the lane gets its resume handle: `Bound`, `Conditional` or `Deferred`. A retired
    /// lane has `Declined`, with the reason for retiring it.
    pub handle: Posture,
    /// The lane's distinct postures.
    #[doc(hidden)]
    pub decisions: &'static [Posture],
    /// An index into `decisions` for each capability. One byte string costs the compiler far less
    /// than an expression for each cell.
    #[doc(hidden)]
    pub cells: &'static [u8],
}

impl Lane {
    /// The lane's cells, in the order of [`Matrix::capabilities`](super::Matrix::capabilities).
    /// A retired lane has none.
    pub fn postures(&self) -> impl ExactSizeIterator<Item = &'static Posture> + Clone + use<> {
        let decisions = self.decisions;
        self.cells.iter().map(|&cell| &decisions[usize::from(cell)])
    }

    /// Why the lane was retired, if it was.
    pub const fn retired(&self) -> Option<&'static str> {
        match self.handle {
            Posture::Declined { reason } => Some(reason),
            _ => None,
        }
    }
}
