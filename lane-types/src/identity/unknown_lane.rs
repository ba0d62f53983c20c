//! The error for a name that is no builtin lane's.

use alloc::boxed::Box;
use core::{error, fmt};

use crate::Matrix;

/// A text is not the wire name of any lane in the declaration.
#[derive(Clone, PartialEq, Eq)]
pub struct UnknownLane {
    matrix: &'static Matrix,
    name: Box<str>,
}

impl UnknownLane {
    pub(crate) fn new(matrix: &'static Matrix, name: &str) -> Self {
        let name = name.into();
        Self { matrix, name }
    }

    /// The text that was given.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Debug for UnknownLane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("UnknownLane").field(&self.name).finish()
    }
}

impl fmt::Display for UnknownLane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no lane `{}`", self.name.escape_debug())?;
        let mut separator = "; the lanes are ";
        for lane in self.matrix.lanes {
            if lane.retired().is_none() {
                write!(f, "{separator}`{}`", lane.name)?;
                separator = ", ";
            }
        }
        Ok(())
    }
}

impl error::Error for UnknownLane {}
