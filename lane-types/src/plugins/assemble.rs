//! Turns a grant into the same assembly that a builtin lane has.

use std::prelude::rust_2024::*;
use std::ptr;

use super::Grant;
use crate::{Assembly, Capabilities, LaneId, ResumeAuthority, ResumeHandle, assembly::Place};

/// A plugin lane's assembly `A`, and where it falls short of its grant.
#[derive(Debug)]
#[non_exhaustive]
pub struct Assembled<A> {
    /// What the turn loop takes.
    pub assembly: A,
    /// The granted capabilities that the host had nothing for. They are absent from the assembly.
    pub unoffered: Vec<&'static str>,
}

/// Why a grant gave no assembly.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AssembleError {
    /// The resume handle serves another authority than the manifest states.
    #[error("lane `{lane}` takes a `{expected}` resume handle, and was given a `{found}` one")]
    WrongAuthority {
        /// The lane.
        lane: LaneId,
        /// What its manifest states.
        expected: ResumeAuthority,
        /// What the handle serves.
        found: ResumeAuthority,
    },
    /// The grant was made against another matrix than the offered struct's.
    #[error(
        "lane `{lane}` was granted against the matrix `{granted}`, and the offered capabilities \
         belong to another, `{offered}`: load the plugins against that one"
    )]
    WrongMatrix {
        /// The lane.
        lane: LaneId,
        /// The name of the matrix that the plugins were loaded against.
        granted: &'static str,
        /// The name of the matrix that declares the offered struct.
        offered: &'static str,
    },
}

impl Grant {
    /// Assembles the lane from all that the host can `offer`, keeping only what was granted.
    ///
    /// The offer is the declaration's own struct, so a new slot is a compile error where the host
    /// writes it. What was not granted is dropped here, so no fork can inherit it.
    pub fn assemble<C: Capabilities<B>, B, R: ResumeHandle>(
        &self,
        mut offer: C,
        resume: R,
    ) -> Result<Assembled<Assembly<C, B, R>>, AssembleError> {
        let lane = self.id().clone();
        // By address: two declarations can have equal tables and mean different things.
        if !ptr::eq(self.matrix, C::MATRIX) {
            return Err(AssembleError::WrongMatrix {
                lane,
                granted: self.matrix.name,
                offered: C::MATRIX.name,
            });
        }
        let (expected, found) = (self.authority(), resume.authority());
        if found != expected {
            return Err(AssembleError::WrongAuthority {
                lane,
                expected,
                found,
            });
        }
        let mut unoffered = Vec::new();
        for (column, cell) in self.cells.iter().enumerate() {
            if !cell.may_hold() {
                offer.__clear(column);
            } else if !offer.__is_filled(column) {
                unoffered.push(self.matrix.capabilities[column].name);
            }
        }
        Ok(Assembled {
            assembly: Assembly::new(offer, Place::Plugin(lane), Some(resume)),
            unoffered,
        })
    }
}
