//! Starting a child from its parent.

use core::{error, fmt};

use super::{Held, Place};
use crate::TurnLane;

/// Why a lane with `#[parents]` could not be started from this parent.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForkError<B> {
    /// The lane does not list the parent's.
    WrongParent {
        /// The lane that was to start.
        lane: B,
        /// The lane of the parent.
        parent: TurnLane<B>,
    },
    /// The lane would be deeper than its `max_depth`.
    TooDeep {
        /// The lane that was to start.
        lane: B,
        /// The most that its depth may be.
        max_depth: u32,
    },
}

impl<B: fmt::Display> fmt::Display for ForkError<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongParent { lane, parent } => {
                write!(f, "lane `{parent}` may not start lane `{lane}`")
            }
            Self::TooDeep { lane, max_depth } => {
                write!(f, "lane `{lane}` may not run deeper than {max_depth}")
            }
        }
    }
}

impl<B: fmt::Debug + fmt::Display> error::Error for ForkError<B> {}

/// The depth of any child of `parent`.
#[inline(always)]
pub fn child_depth<C, B>(parent: &Held<C, B>) -> u32 {
    parent.depth().saturating_add(1)
}

/// Holds a fork to its `#[parents]`. `is_listed` is given `None` for a plugin or external lane.
#[inline]
pub fn check_parent<C, B: Copy>(
    parent: &Held<C, B>,
    lane: B,
    is_listed: fn(Option<B>) -> bool,
    max_depth: u32,
) -> Result<(), ForkError<B>> {
    let builtin = match parent.place {
        Place::Builtin(it) => Some(it.lane),
        Place::Plugin(_) => None,
    };
    if !is_listed(builtin) {
        let parent = parent.place.lane();
        Err(ForkError::WrongParent { lane, parent })
    } else if child_depth(parent) > max_depth {
        Err(ForkError::TooDeep { lane, max_depth })
    } else {
        Ok(())
    }
}
