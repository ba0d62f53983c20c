//! What a builder carries until it is built.

use super::{Assembly, Capabilities, Ready};
use crate::TurnLane;

/// An assembly that is still being filled. Only the declaring module ever sees one.
pub struct Draft<C, B, R> {
    /// The slots so far.
    pub capabilities: C,
    /// The resume handle so far.
    pub resume: Option<R>,
    lane: B,
    /// A bit for each narrowed cell where the parent holds nothing.
    barred: [u64; 4],
}

impl<C, B, R> Draft<C, B, R> {
    /// Starts a lane from empty slots.
    #[inline]
    pub fn new(_: C::Seal, capabilities: C, lane: B) -> Self
    where
        C: Capabilities<B>,
    {
        Self {
            capabilities,
            resume: None,
            lane,
            barred: [0; 4],
        }
    }

    /// Keeps a narrowed cell empty if the parent's is.
    #[inline]
    pub fn narrow(&mut self, column: usize, parent_holds: bool) {
        self.barred[column / 64] |= u64::from(!parent_holds) << (column % 64);
    }

    /// What a cell that some lane narrows may take of `value`.
    #[inline]
    pub fn admit<T>(&self, column: usize, value: Option<T>) -> Option<T> {
        value.filter(|_| self.barred[column / 64] & (1 << (column % 64)) == 0)
    }

    /// Seals it.
    #[inline]
    pub fn build(self) -> Assembly<C, B, R> {
        Assembly::new(self.capabilities, TurnLane::Builtin(self.lane), self.resume)
    }

    /// Seals it, and keeps the lane in the type.
    #[inline]
    pub fn ready<L>(self) -> Ready<Assembly<C, B, R>, L> {
        Ready::new(self.build())
    }
}
