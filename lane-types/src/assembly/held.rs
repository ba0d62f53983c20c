//! Sealed capabilities with their lane.

use alloc::vec::Vec;
use core::{fmt, ops::Deref};

use super::{Capabilities, MutableFields, Place};
use crate::TurnLane;

/// The sealed capabilities `C` of one turn, with their lane: what a fork inherits from.
///
/// A declaration names it `Held`, with only its own generics. It derefs to the capabilities
/// struct and has no `DerefMut`. It is `Clone` if the struct is.
#[derive(Clone)]
pub struct Held<C, B> {
    pub(super) capabilities: C,
    pub(super) place: Place<B>,
}

impl<C, B> Held<C, B> {
    /// Its parent's plus one, if it was built from a parent, and otherwise 0. A detached child's is 0.
    #[inline]
    pub fn depth(&self) -> u32 {
        match &self.place {
            Place::Builtin(builtin) => builtin.depth,
            Place::Plugin(..) => 0,
        }
    }

    /// The fields marked `#[capability(mutable)]`, to change what they hold. A later fork inherits
    /// the change.
    ///
    /// A slot comes as an `Option<&mut T>`, so it stays filled or empty. A field that has `narrow` comes
    /// as a [`Tighten`](crate::Tighten).
    pub fn mutable(&mut self) -> C::Fields<'_>
    where
        C: MutableFields,
    {
        self.capabilities.__mutable()
    }

    /// Gives up the seal for good: the plain struct cannot become a `Held` again.
    pub fn into_inner(self) -> C {
        self.capabilities
    }
}

impl<C: Capabilities<B>, B: Copy> Held<C, B> {
    /// The lane that these were assembled for.
    pub fn lane(&self) -> TurnLane<B> {
        self.place.lane()
    }

    /// The names of the slots that are filled and the flags that are set, in the struct's order.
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
        let lane = match &self.place {
            Place::Builtin(builtin) => C::MATRIX.lanes[C::__row(builtin.lane)].name,
            Place::Plugin(id, _) => id.as_str(),
        };
        f.debug_struct("Held")
            .field("lane", &lane)
            .field("depth", &self.depth())
            .field("names", &self.names())
            .finish_non_exhaustive()
    }
}
