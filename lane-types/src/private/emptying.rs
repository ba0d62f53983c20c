//! Empties one cell on one lane, in the process that reruns a witness without it.
//!
//! Nothing here reads the environment. Only the test that `#[witness]` adds calls `start`, so no
//! other program has a cell emptied.

use core::ptr;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Place;
use crate::{Assembly, Capabilities, Kind, Lane, Matrix};

/// The address of the lane's row, or 0. Both are stored before the witness starts.
static LANE: AtomicUsize = AtomicUsize::new(0);
static COLUMN: AtomicUsize = AtomicUsize::new(0);

const HANDLE: usize = usize::MAX;

/// A slot, a flag or a resume handle on one lane.
#[derive(Clone, Copy)]
pub struct Emptiable(&'static Lane, usize);

impl Emptiable {
    /// `None` for a value, and for a capability that `cfg` switched off.
    pub fn find(matrix: &'static Matrix, variant: &str, name: &str) -> Option<Self> {
        let lane = matrix.lanes.iter().find(|it| it.variant == variant)?;
        if name == "resume" {
            return Some(Self(lane, HANDLE));
        }
        let column = matrix.column(name)?;
        (matrix.capabilities[column].kind != Kind::Value).then_some(Self(lane, column))
    }

    /// From now on, every assembly of the lane in this process lacks it.
    pub fn start(self) {
        COLUMN.store(self.1, Relaxed);
        LANE.store(ptr::from_ref(self.0).addr(), Relaxed);
    }
}

pub(super) fn assemble<C: Capabilities<B>, B: Copy, R>(
    mut slots: C,
    place: Place<B>,
    mut resume: Option<R>,
) -> Assembly<C, B, R> {
    if let Place::Builtin(builtin) = &place
        && ptr::from_ref(&C::MATRIX.lanes[C::__row(builtin.lane)]).addr() == LANE.load(Relaxed)
    {
        match COLUMN.load(Relaxed) {
            HANDLE => resume = None,
            column => slots.__clear(column),
        }
    }
    Assembly::new(slots, place, resume)
}
