//! A turn's lane and depth.

use crate::{LaneId, TurnLane};

/// A [`TurnLane`] with its depth, in no more space. Only a builtin lane can have a parent.
#[derive(Clone)]
pub enum Place<B> {
    /// A lane of the declaration.
    Builtin(Builtin<B>),
    /// A plugin lane or an external one.
    Plugin(LaneId),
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
    pub(super) fn lane(&self) -> TurnLane<B> {
        match self {
            Self::Builtin(builtin) => TurnLane::Builtin(builtin.lane),
            Self::Plugin(id) => TurnLane::Plugin(id.clone()),
        }
    }
}
