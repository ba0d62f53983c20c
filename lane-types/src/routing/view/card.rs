//! How a lane shows in one space.

use super::LaneView;
use crate::routing::state::{Key, Space};

/// A lane as one space shows it. Every card of a lane borrows the same lane.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Card<'a> {
    /// Which side of the lane this space sees.
    pub kind: CardKind,
    /// The lane. It gives its person, the asks that are open on it and below it, and the home and the
    /// run that have its messages.
    pub lane: LaneView<'a>,
}

/// Which side of a lane a space sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardKind {
    /// The lead's side. Each space that the lane is linked into shows this, even if it is also the home.
    Route,
    /// The specialist's side, in the home.
    Task,
}

impl<'a> Card<'a> {
    pub(super) fn new(lane: LaneView<'a>, space: Key<Space>) -> Self {
        let linked = lane.lane.links().any(|link| link == space);
        let kind = if linked {
            CardKind::Route
        } else {
            CardKind::Task
        };
        Self { kind, lane }
    }
}
