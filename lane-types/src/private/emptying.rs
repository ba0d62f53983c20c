//! Empties one cell on one lane, in a process that reruns a test without it.
//!
//! In an ordinary build nothing here reads the environment or a file. Only the test that `#[witness]`
//! adds chooses a cell, so no other program loses one. The build of `cargo lanes witnesses` has
//! `outside`, which lets that command choose.

#[cfg(any(lane_types_witnesses, test))]
#[cfg_attr(
    not(lane_types_witnesses),
    expect(dead_code, reason = "compiled for the lints")
)]
#[path = "emptying_from_outside.rs"]
mod outside;

use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::Place;
use crate::{Assembly, Capabilities, Lane, Matrix};

/// This is the build that `cargo lanes witnesses` makes.
pub const IS_EMPTIED_FROM_OUTSIDE: bool = cfg!(lane_types_witnesses);

/// Variables to set, or with `None` to remove, for a run that is meant to go wrong. They keep it from
/// rewriting snapshots or saving its failure.
pub const RERUN_ENVIRONMENT: [(&str, Option<&str>); 9] = [
    ("INSTA_FORCE_PASS", None),
    ("INSTA_UPDATE", Some("no")),
    ("LANE_TYPES_UPDATE", None),
    ("PROPTEST_DISABLE_FAILURE_PERSISTENCE", Some("1")),
    ("RUST_BACKTRACE", Some("0")),
    ("RUST_TEST_SHUFFLE", None),
    ("SNAPSHOTS", None),
    ("TRYBUILD", None),
    ("UPDATE_EXPECT", None),
];

/// The address of the chosen lane's row, or 0. These are stored before the witness starts.
static LANE: AtomicUsize = AtomicUsize::new(0);
static COLUMN: AtomicUsize = AtomicUsize::new(0);
/// To hold the chosen cell is a panic.
static PANICS: AtomicBool = AtomicBool::new(false);

/// An assembly has held the chosen cell.
static WAS_HELD: AtomicBool = AtomicBool::new(false);

/// Stands for the resume handle among the columns.
const HANDLE: usize = usize::MAX;

/// A slot, a flag or a resume handle on one lane.
#[derive(Clone, Copy)]
pub struct Emptiable {
    lane: &'static Lane,
    column: usize,
}

impl Emptiable {
    /// The macro has checked both names. It lets no field of such a matrix be called `resume`.
    pub fn find(matrix: &'static Matrix, variant: &str, capability: &str) -> Self {
        let lane = matrix.lanes.iter().find(|lane| lane.variant == variant);
        Self {
            lane: lane.expect("a witness names a declared lane"),
            column: matrix.column(capability).unwrap_or(HANDLE),
        }
    }

    /// From now on, every assembly of the lane in this process lacks it.
    pub fn empty(self) {
        COLUMN.store(self.column, Relaxed);
        LANE.store(ptr::from_ref(self.lane).addr(), Relaxed);
    }

    /// From now on, to assemble the lane with it is a panic. Without `std`, nothing else can tell
    /// another process that there was something to empty.
    pub fn panic_when_held(self) {
        PANICS.store(true, Relaxed);
        self.empty();
    }

    /// Whether an assembly has held the chosen cell.
    pub fn was_held() -> bool {
        WAS_HELD.load(Relaxed)
    }
}

/// Makes the assembly, without the chosen cell if that is one of this lane's.
pub(super) fn assemble<C: Capabilities<B>, B: Copy, R>(
    mut slots: C,
    place: Place<B>,
    mut resume: Option<R>,
) -> Assembly<C, B, R> {
    if let Place::Builtin(builtin) = &place {
        let lane = &C::MATRIX.lanes[C::__row(builtin.lane)];
        let has_handle = resume.is_some();
        let holds = |column| match column {
            HANDLE => has_handle,
            column => slots.__is_filled(column),
        };
        #[cfg(lane_types_witnesses)]
        outside::note(C::__DECLARED_AT, C::MATRIX, lane, &holds);
        match column_to_empty(lane, &holds) {
            Some(HANDLE) => resume = None,
            Some(column) => slots.__clear(column),
            None => {}
        }
    }
    Assembly::new(slots, place, resume)
}

fn column_to_empty(lane: &'static Lane, holds: &dyn Fn(usize) -> bool) -> Option<usize> {
    let column = COLUMN.load(Relaxed);
    if ptr::from_ref(lane).addr() != LANE.load(Relaxed) || !holds(column) {
        return None;
    }
    WAS_HELD.store(true, Relaxed);
    assert!(!PANICS.load(Relaxed), "the witness holds its cell");
    Some(column)
}
