//! Starting a child from its parent.

use core::{error, fmt};

use super::lane_names::{ByDeclaration, ByDisplay, LaneNames, Spelt};
use super::{Held, Place};
use crate::TurnLane;

/// Why a lane with `#[parents]` could not be started from this parent.
///
/// Leave `N` out, unless `B` is a remote enum with no `Display`. It is then the declaration's
/// `LaneNames`, through which the error prints wire names.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForkError<B, N = ByDisplay> {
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
    /// It never exists, since `N` has no value.
    #[doc(hidden)]
    __Names(N),
}

impl<B, N: LaneNames<B>> fmt::Display for ForkError<B, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = Spelt::<B, N>::new;
        match self {
            Self::WrongParent { lane, parent } => {
                let parent = match parent {
                    TurnLane::Builtin(parent) => TurnLane::Builtin(spelt(parent)),
                    TurnLane::Plugin(id) => TurnLane::Plugin(id.clone()),
                };
                write!(f, "lane `{parent}` may not start lane `{}`", spelt(lane))
            }
            Self::TooDeep { lane, max_depth } => {
                let lane = spelt(lane);
                write!(f, "lane `{lane}` may not run deeper than {max_depth}")
            }
            Self::__Names(_) => unreachable!("`N` has no value"),
        }
    }
}

impl<B: fmt::Debug, N: LaneNames<B> + fmt::Debug> error::Error for ForkError<B, N> {}

/// Lets `?` give a plain `ForkError<B>` for every declaration.
impl<B, D> From<ForkError<B, ByDeclaration<D>>> for ForkError<B> {
    fn from(error: ForkError<B, ByDeclaration<D>>) -> Self {
        match error {
            ForkError::WrongParent { lane, parent } => Self::WrongParent { lane, parent },
            ForkError::TooDeep { lane, max_depth } => Self::TooDeep { lane, max_depth },
            ForkError::__Names(_) => unreachable!("`N` has no value"),
        }
    }
}

/// The depth of any child of `parent`.
#[inline(always)]
pub fn child_depth<C, B>(parent: &Held<C, B>) -> u32 {
    parent.depth().saturating_add(1)
}

/// Why `#[parents]` refuses this fork, if it does. `is_listed` is given `None` for a plugin or external lane.
#[inline]
pub fn fork_error<C, B: Copy, N>(
    parent: &Held<C, B>,
    lane: B,
    is_listed: fn(Option<B>) -> bool,
    max_depth: u32,
) -> Option<ForkError<B, N>> {
    let builtin = match parent.place {
        Place::Builtin(builtin) => Some(builtin.lane),
        Place::Plugin(..) => None,
    };
    if !is_listed(builtin) {
        let parent = parent.place.lane();
        Some(ForkError::WrongParent { lane, parent })
    } else if child_depth(parent) > max_depth {
        Some(ForkError::TooDeep { lane, max_depth })
    } else {
        None
    }
}
