//! Turns a grant into the same assembly that a builtin lane has.

use std::ptr;

use super::Grant;
use super::manifest_lane::required;
use crate::assembly::Place;
use crate::{Assembly, Capabilities, Kind, LaneId, Posture, ResumeAuthority, ResumeHandle};

/// A plugin lane's assembly `A`, and where it falls short of its grant.
#[derive(Debug)]
#[non_exhaustive]
pub struct Assembled<A> {
    /// What the turn loop takes.
    pub assembly: A,
    /// The granted powers that are absent, because the host offered nothing for them or for
    /// something that they require.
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
    /// The resume handle was opened for another lane.
    #[error("lane `{lane}` was given the resume handle of another lane")]
    WrongLane {
        /// The lane.
        lane: LaneId,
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
    /// Assembles the lane from all that the host can `offer`, keeping the restrictions, the
    /// values, the shared fields and whatever was granted.
    ///
    /// The offer is the declaration's own struct, so a new slot is a compile error where the host
    /// writes it. Every other slot and flag is emptied here, so no fork can inherit it.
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
        if !resume.is_for(&lane) {
            return Err(AssembleError::WrongLane { lane });
        }
        let capabilities = self.matrix.capabilities;
        let is_absent = |offer: &C, column: usize| {
            capabilities[column].kind != Kind::Value && !offer.__is_filled(column)
        };
        let mut granted = Vec::new();
        for (column, posture) in self.cells.iter().enumerate() {
            match posture {
                Posture::Granted => granted.push(column),
                Posture::Kept => {}
                _ => offer.__clear(column),
            }
        }
        while let Some(&useless) = granted.iter().find(|&&column| {
            !is_absent(&offer, column)
                && required(self.matrix, column).any(|(_, needed)| is_absent(&offer, needed))
        }) {
            offer.__clear(useless);
        }
        let unoffered = granted.into_iter().filter(|&it| is_absent(&offer, it));
        let unoffered = unoffered.map(|it| capabilities[it].name).collect();
        Ok(Assembled {
            assembly: Assembly::new(offer, Place::Plugin(lane, found), Some(resume)),
            unoffered,
        })
    }
}
