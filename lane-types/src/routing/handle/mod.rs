#![doc = include_str!("handles.md")]

mod envelope;
mod lane;
mod recovery;
mod run;
mod task;

use super::event::LaneUpdate;
pub use lane::{Heard, Lane};
pub use recovery::Handles;
pub use run::{NotARequest, Run};
pub use task::{FlattenedTask, Routed, SentTask, WrongAck};

/// The state of a run or a lane that has not been seen to end.
#[derive(Debug)]
pub struct Live(());

/// The state of a lane whose lead has sent a cancel. The lane may yet turn out to have ended first.
#[derive(Debug)]
pub struct Cancelling(());

/// The state of a lane whose result the lead owes to the person.
#[derive(Debug)]
pub struct Completed {
    summary: String,
}

/// The state of a run that has sent its ending.
#[derive(Debug)]
pub struct Ended(());

/// The state of a lane that is over, with nothing owed.
#[derive(Debug)]
pub struct Settled {
    news: LaneUpdate,
}
