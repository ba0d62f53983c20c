//! Drops the lane from a handle's type, and puts it back.

use std::{error, fmt};

use super::Handle;
use crate::durability::{Error, opening::Opener};
use crate::{EraseLane, ExternalLane, LaneId, LaneType, ResumeAuthority, ResumeHandle};

/// The error of [`Handle::into_lane`] and [`Handle::into_external`] when another lane opened the handle.
///
/// `?` turns it into an [`Error`], which drops the handle and so ends its attempt.
pub struct WrongLane<S> {
    /// The handle, with its attempt still running.
    pub handle: Handle<S>,
    /// An [`Error::WrongLane`], which names both lanes.
    pub error: Error,
}

impl<S> Handle<S> {
    /// Puts the lane that opened the attempt back into the handle's type, so that the lane's builder
    /// takes the handle again for the next turn.
    ///
    /// ```
    /// use lane_types::durability::{Error, MemoryStore, Records};
    /// use turn::lanes::Lead;
    ///
    /// #[lane_types::lane_matrix]
    /// mod turn {
    ///     #[capabilities]
    ///     pub struct Capabilities {
    ///         pub budget: Option<u64>,
    ///     }
    ///
    ///     #[resume]
    ///     pub type Resume<L> = lane_types::durability::Handle<String, L>;
    ///
    ///     #[lanes]
    ///     pub enum Lane {
    ///         #[resume(Own)]
    ///         #[bound(budget)]
    ///         Lead,
    ///     }
    /// }
    ///
    /// fn main() -> Result<(), Error> {
    ///     let records = Records::new(MemoryStore::default());
    ///     let mut kept = records.open::<String, Lead>("chat")?.start_fresh()?;
    ///     for budget in [9, 5] {
    ///         let assembly = Lead::builder().budget(budget).resume_own(kept).build();
    ///         let mut handle = assembly.into_parts().1.unwrap();
    ///         handle.commit("took a turn".into())?;
    ///         kept = handle.into_lane::<Lead>()?;
    ///     }
    ///     assert_eq!((kept.attempt(), kept.steps()), (1, 2));
    ///     kept.complete()
    /// }
    /// ```
    pub fn into_lane<L: LaneType>(self) -> Result<Handle<S, L>, WrongLane<S>> {
        self.if_opened_by(&Opener::builtin::<L>())
    }

    /// Like [`into_lane`](Self::into_lane), for a handle from
    /// [`open_external`](crate::durability::Records::open_external).
    pub fn into_external(self, id: &LaneId) -> Result<Handle<S, ExternalLane>, WrongLane<S>> {
        let lane = Opener::external(id, self.authority());
        self.if_opened_by(&lane)
    }

    fn if_opened_by<L>(self, lane: &Opener) -> Result<Handle<S, L>, WrongLane<S>> {
        let owner = &self.running.owner;
        if lane.is(owner, self.authority()) {
            return Ok(self.retyped());
        }
        let error = Error::WrongLane {
            key: self.key().into(),
            opened_by: owner.describe(self.authority()),
            wanted: lane.owner.describe(lane.authority),
        };
        Err(WrongLane {
            handle: self,
            error,
        })
    }
}

impl<S, L> Handle<S, L> {
    /// Drops the lane from the type, as an assembly does, so that one turn loop serves every lane.
    /// The handle behaves as before, and no builtin lane's builder takes it any more.
    pub fn into_any(self) -> Handle<S> {
        self.retyped()
    }

    /// Keeps only the lane's authority in the type, for a declaration whose `#[resume]` is an enum.
    /// The builder of any lane with that authority then takes the handle.
    pub fn into_authority(self) -> Handle<S, L::Authority>
    where
        L: LaneType,
    {
        self.retyped()
    }
}

impl<S, L> EraseLane for Handle<S, L> {
    type Erased = Handle<S>;

    fn erase_lane(self) -> Handle<S> {
        self.into_any()
    }
}

impl<S, L> ResumeHandle for Handle<S, L> {
    fn authority(&self) -> ResumeAuthority {
        self.running.attempt.authority
    }

    fn is_for(&self, lane: &LaneId) -> bool {
        self.running.owner.is_outside_lane(lane)
    }
}

impl<S> From<WrongLane<S>> for Error {
    fn from(wrong: WrongLane<S>) -> Self {
        wrong.error
    }
}

impl<S> fmt::Debug for WrongLane<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WrongLane")
            .field("handle", &self.handle)
            .field("error", &self.error)
            .finish()
    }
}

impl<S> fmt::Display for WrongLane<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<S> error::Error for WrongLane<S> {}
