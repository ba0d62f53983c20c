//! A turn's lane and depth.

use crate::{LaneId, ResumeAuthority, TurnLane};

/// A [`TurnLane`] with its depth. Only a builtin lane can have a parent.
#[derive(Clone)]
pub enum Place<B> {
    /// A lane of the declaration.
    Builtin(Builtin<B>),
    /// A plugin lane or an external one, with the authority that no row of the matrix gives it.
    Plugin(LaneId, ResumeAuthority),
}

/// A builtin lane at some depth. Unlike a [`Place`], it gives a builder nothing to drop.
#[derive(Clone, Copy)]
pub struct Builtin<B> {
    pub(crate) lane: B,
    pub(super) depth: u32,
}

/// The lane at this depth.
#[inline(always)]
pub fn at_depth<B>(lane: B, depth: u32) -> Builtin<B> {
    Builtin { lane, depth }
}

impl<B: Copy> Place<B> {
    /// An external lane, before its resume setter has chosen its authority.
    #[inline]
    pub fn external(id: LaneId) -> Self {
        Self::Plugin(id, ResumeAuthority::Own)
    }

    /// Notes which resume setter an external lane has called, since it may give that no handle.
    #[inline]
    pub fn choose_authority(&mut self, chosen: ResumeAuthority) {
        if let Self::Plugin(_, authority) = self {
            *authority = chosen;
        }
    }

    pub(super) fn lane(&self) -> TurnLane<B> {
        match self {
            Self::Builtin(builtin) => TurnLane::Builtin(builtin.lane),
            Self::Plugin(id, _) => TurnLane::Plugin(id.clone()),
        }
    }
}
