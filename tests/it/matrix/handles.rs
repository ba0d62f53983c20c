//! Resume handles that have their lane in their type.

use std::marker::PhantomData;

use lane_types::{AnyLane, EraseLane, LaneType, Posture, ResumeAuthority, ResumeHandle};
use turn::lanes::{Fork, Lead, Review};

struct Log<'h, T, L> {
    lines: &'h mut Vec<T>,
    row: &'static lane_types::Lane,
    lane: PhantomData<L>,
}

fn open<T, L: LaneType>(lines: &mut Vec<T>) -> Log<'_, T, L> {
    Log {
        lines,
        row: L::ROW,
        lane: PhantomData,
    }
}

impl<'h, T, L> EraseLane for Log<'h, T, L> {
    type Erased = Log<'h, T, AnyLane>;

    fn erase_lane(self) -> Self::Erased {
        Log {
            lines: self.lines,
            row: self.row,
            lane: PhantomData,
        }
    }
}

impl<T, L> ResumeHandle for Log<'_, T, L> {
    fn authority(&self) -> ResumeAuthority {
        self.row.authority
    }
}

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub(super) struct Capabilities<T> {
        pub(super) first: Option<T>,
    }

    #[resume]
    pub(super) type Resume<'h, L, T> = super::Log<'h, T, L>;

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(first)]
        Lead,

        #[resume(Parent, when = "the parent wants a report")]
        #[inherited(first)]
        Fork,

        #[resume(Parent, declined(reason = "its findings are its whole result"))]
        #[inherited(first)]
        Review,
    }
}

/// One loop for every lane.
fn run(assembly: turn::Assembly<'_, u8>) -> Option<&'static str> {
    let (held, handle) = assembly.into_parts();
    let handle: turn::Resume<'_, AnyLane, u8> = handle?;
    handle.lines.extend(held.first);
    Some(handle.row.name)
}

#[test]
fn each_lane_takes_its_own_handle_and_the_loop_takes_them_all() {
    let [mut own, mut frame] = [vec![], vec![]];
    let lead = Lead::builder().first(7).resume_own(open(&mut own)).build();
    let fork = Fork::builder(&lead)
        .maybe_resume_parent(Some(open(&mut frame)))
        .build();
    let unheard = Fork::builder(&lead).maybe_resume_parent(None).build();
    assert_eq!(fork.authority(), ResumeAuthority::Parent);
    assert_eq!(
        [lead, fork, unheard].map(run),
        [Some("lead"), Some("fork"), None]
    );
    assert_eq!([own, frame], [[7], [7]]);
}

#[test]
fn a_lane_that_declines_its_handle_takes_none() {
    let mut lines = vec![];
    let lead = turn::fixture(turn::Lane::Lead)
        .first(1)
        .resume_own(open::<u8, Lead>(&mut lines));
    let review = Review::builder(&lead.build()).build();
    assert_eq!(review.authority(), ResumeAuthority::Parent);
    assert_eq!(run(review), None);
    let reason = "its findings are its whole result";
    assert_eq!(
        Review::ROW.handle().unwrap().posture,
        Posture::Declined { reason }
    );
}
