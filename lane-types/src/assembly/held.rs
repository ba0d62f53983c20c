//! Sealed capabilities with their lane.

use alloc::vec::Vec;
use core::{fmt, ops::Deref};

use super::Capabilities;
use crate::TurnLane;

/// The sealed capabilities `C` of one turn, with their lane: what a fork inherits from.
///
/// A declaration names it `Held`, with only its own generics. It derefs to the capabilities
/// struct and has no `DerefMut`.
pub struct Held<C, B> {
    capabilities: C,
    lane: TurnLane<B>,
}

impl<C, B> Held<C, B> {
    #[inline(always)]
    pub(super) fn new(capabilities: C, lane: TurnLane<B>) -> Self {
        Self { capabilities, lane }
    }

    /// Gives up the seal for good: the plain struct cannot become a `Held` again.
    pub fn into_inner(self) -> C {
        self.capabilities
    }
}

impl<C: Capabilities<B>, B: Copy> Held<C, B> {
    /// The lane that these were assembled for.
    pub fn lane(&self) -> TurnLane<B> {
        self.lane.clone()
    }

    /// The names of the slots that are really filled, in the struct's order.
    pub fn names(&self) -> Vec<&'static str> {
        let columns = C::MATRIX.capabilities.iter().enumerate();
        columns
            .filter(|&(column, _)| self.capabilities.__is_filled(column))
            .map(|(_, capability)| capability.name)
            .collect()
    }
}

impl<C, B> Deref for Held<C, B> {
    type Target = C;

    #[inline(always)]
    fn deref(&self) -> &C {
        &self.capabilities
    }
}

impl<C: Capabilities<B>, B: Copy> fmt::Debug for Held<C, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lane = match &self.lane {
            TurnLane::Builtin(lane) => C::MATRIX.lanes[C::__row(*lane)].name,
            TurnLane::Plugin(id) => id.as_str(),
        };
        f.debug_struct("Held")
            .field("lane", &lane)
            .field("names", &self.names())
            .finish_non_exhaustive()
    }
}
