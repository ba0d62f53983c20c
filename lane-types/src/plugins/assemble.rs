//! Turns a grant into the same assembly that a builtin lane has.

use std::ptr;

use super::Grant;
use super::manifest_lane::required;
use crate::assembly::Place;
use crate::{Assembly, Capabilities, Kind, LaneId, Posture, ResumeAuthority, ResumeHandle};

/// A plugin lane's assembly `A`, with the granted powers that it does not hold after all.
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
    /// The grant and the offered struct belong to different matrices.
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
    /// Assembles the lane from `offer`, which holds all that the host could give it.
    ///
    /// The lane keeps the restrictions, the values, the shared fields and the powers that were
    /// granted. Every other slot and flag is emptied here, so no fork can inherit it.
    ///
    /// The offer is the declaration's own struct. When the struct gains a slot, the host gets a
    /// compile error where it writes the offer.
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
        let expected = self.authority();
        let found = resume.authority();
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
        let unoffered = self.cut_down(&mut offer);
        Ok(Assembled {
            assembly: Assembly::new(offer, Place::Plugin(lane, found), Some(resume)),
            unoffered,
        })
    }

    /// Empties all in `offer` that the lane may not hold, and names the granted powers that it lacks.
    fn cut_down<C: Capabilities<B>, B>(&self, offer: &mut C) -> Vec<&'static str> {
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

        // A power is useless without what it requires. Emptying it can make another useless in turn.
        let is_useless = |offer: &C, column: usize| {
            let mut needs = required(self.matrix, column);
            !is_absent(offer, column) && needs.any(|(_, needed)| is_absent(offer, needed))
        };
        while let Some(&useless) = granted.iter().find(|&&column| is_useless(offer, column)) {
            offer.__clear(useless);
        }

        let mut unoffered = Vec::new();
        for column in granted {
            if is_absent(offer, column) {
                unoffered.push(capabilities[column].name);
            }
        }
        unoffered
    }
}
