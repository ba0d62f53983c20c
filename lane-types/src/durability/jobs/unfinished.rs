//! What a backlog says of a key that it will not hand out and that has not completed.

use std::fmt;

use crate::durability::{Ending, Error};
use crate::printable::Printable;

/// A job that did not complete, from [`Backlog::unfinished`](super::Backlog::unfinished).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Unfinished {
    /// Its key.
    pub key: String,
    /// Why the backlog no longer hands it out.
    pub why: WhyUnfinished,
}

/// Why a job did not complete. The first two settle its key, and the others only set it aside.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum WhyUnfinished {
    /// Its latest attempt was given up.
    GivenUp {
        /// What `give_up` was told.
        reason: String,
    },
    /// It has had all the attempts that the backlog allows.
    OutOfAttempts {
        /// How many in a row did not complete.
        attempts: u64,
        /// How the last of them ended.
        last: Option<Ending>,
    },
    /// Its record cannot be read or claimed, or belongs to another lane.
    CannotOpen(Error),
    /// It was handed out again and again, and no worker began an attempt.
    NotAttempted,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "key {:?} {}", self.key, self.why)
    }
}

impl fmt::Display for WhyUnfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GivenUp { reason } => write!(f, "was given up: {}", Printable(reason)),
            Self::OutOfAttempts { attempts, last } => {
                write!(f, "is out of attempts after {attempts} in a row")?;
                last.iter()
                    .try_for_each(|last| write!(f, "; the last ended as {last}"))
            }
            Self::CannotOpen(error) => write!(f, "was set aside: {error}"),
            Self::NotAttempted => {
                f.write_str("was set aside: it kept coming back, and no worker began an attempt")
            }
        }
    }
}
