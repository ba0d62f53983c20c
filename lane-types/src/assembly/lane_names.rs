//! How a `ForkError` spells a lane.
//!
//! It uses the enum's `Display`. The orphan rule keeps a declaration from giving that to a remote enum,
//! so where one has none, the error's last type parameter leads to the wire names.

use core::{fmt, marker::PhantomData};

/// Spells the lanes of the enum `B`. No implementor has a value.
pub trait LaneNames<B> {
    /// Writes one lane's name.
    fn write(lane: &B, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// Spells a lane with its `Display`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ByDisplay {}

impl<B: fmt::Display> LaneNames<B> for ByDisplay {
    fn write(lane: &B, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        lane.fmt(f)
    }
}

/// Spells a lane as the declaration `D` does. Unlike a bare `D`, rustc knows that it is not `ByDisplay`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ByDeclaration<D>(D);

impl<B, D: LaneNames<B>> LaneNames<B> for ByDeclaration<D> {
    fn write(lane: &B, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        D::write(lane, f)
    }
}

/// A lane that displays as `N` spells it.
pub(super) struct Spelt<'a, B, N>(&'a B, PhantomData<N>);

impl<'a, B, N> Spelt<'a, B, N> {
    pub(super) fn new(lane: &'a B) -> Self {
        Self(lane, PhantomData)
    }
}

impl<B, N: LaneNames<B>> fmt::Display for Spelt<'_, B, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        N::write(self.0, f)
    }
}

/// Has `HAS_DISPLAY`, which says whether `B` implements `Display`.
pub struct Probe<B>(PhantomData<B>);

impl<B: fmt::Display> Probe<B> {
    /// Where it applies, an inherent constant hides a trait's.
    pub const HAS_DISPLAY: bool = true;
}

/// What a [`Probe`] falls back on.
pub trait NoDisplay {
    /// The enum has none.
    const HAS_DISPLAY: bool = false;
}

impl<B> NoDisplay for Probe<B> {}

/// Gives each declaration its way to spell lanes, from what a [`Probe`] found.
pub trait ChooseNames<const HAS_DISPLAY: bool> {
    /// The way.
    type Names;
}

impl<D> ChooseNames<true> for D {
    type Names = ByDisplay;
}

impl<D> ChooseNames<false> for D {
    type Names = ByDeclaration<D>;
}
