//! What each kind of lane does with the leftovers under its key.

use std::{error, fmt};

use lane_types::durability::{self, CanCarryOn, Ending, Handle, Opened};
use lane_types::{AnyLane, LaneType, ResumeAuthority, plugins::Grant};

use crate::{ports::Step, request::Request, turn::Resume};

/// Why a site has no handle.
#[derive(Debug)]
pub(crate) enum Error {
    Records(durability::Error),
    /// A supervisor asked for a job that completed or was given up.
    Completed,
}

impl Request<'_> {
    /// Carries on from an attempt that did not complete, and otherwise starts fresh.
    pub(crate) fn resume_point<L: LaneType + CanCarryOn>(&self) -> Result<Resume<L>, Error> {
        resume(self.records.open(self.key)?)
    }

    pub(crate) fn parent_writer<L: LaneType>(&self) -> Result<Resume<L>, Error> {
        Ok(self.records.open(self.key)?.start_fresh()?)
    }

    /// The key is claimed by now, so no other worker can finish the job after this has looked.
    pub(crate) fn redispatch_writer<L: LaneType + CanCarryOn>(&self) -> Result<Resume<L>, Error> {
        match self.records.open(self.key)? {
            Opened::Leftovers(leftovers) if self.is_supervised => match leftovers.last().ending {
                Some(Ending::Completed | Ending::GivenUp { .. }) => Err(Error::Completed),
                _ => Ok(leftovers.carry_on()?),
            },
            opened => Ok(opened.start_fresh()?),
        }
    }

    pub(crate) fn plugin_handle(&self, grant: &Grant) -> Result<Resume<AnyLane>, Error> {
        let opened = self.records.open_plugin(self.key, grant)?;
        if grant.authority() == ResumeAuthority::Own {
            return resume(opened);
        }
        Ok(opened.start_fresh()?)
    }
}

fn resume<L: CanCarryOn>(opened: Opened<Step, L>) -> Result<Handle<Step, L>, Error> {
    Ok(match opened {
        Opened::Leftovers(leftovers) if leftovers.last().ending != Some(Ending::Completed) => {
            leftovers.carry_on()?
        }
        opened => opened.start_fresh()?,
    })
}

impl From<durability::Error> for Error {
    fn from(error: durability::Error) -> Self {
        Self::Records(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Records(error) => error.fmt(f),
            Self::Completed => f.write_str("the job is settled"),
        }
    }
}

impl error::Error for Error {}
