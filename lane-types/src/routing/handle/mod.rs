//! Handles for harness authors, which make events only in an order that can be right.
//!
//! A handle holds ids and no router, so it works across a network: send the [`Event`] that a
//! method returns, and give the handle what comes back. None is `Clone`, and a step that can be
//! taken once takes the handle by value. What a handle cannot know, such as a cancel that is still
//! on its way, stays a [`Refusal`](super::Refusal) at run time.
//!
//! | Handle | From | Can |
//! |---|---|---|
//! | [`Run<Live>`] | [`Run::start`], [`Run::accept`] | send tasks, ask, report, and end once |
//! | [`Run<Ended>`] | [`Run::complete`], [`Run::fail`] | report late usage |
//! | [`SentTask`] | [`Run::task`] | become a lane, or a flattened task |
//! | [`Lane<Live>`] | [`SentTask::acknowledged`] | hear news, or cancel once |
//! | [`Lane<Cancelling>`] | [`Lane::cancel`] | hear which ending came first |
//! | [`Lane<Completed>`] | [`Lane::hear`] | deliver once |
//! | [`Lane<Settled>`] | [`Lane::hear`] | say how it ended |
//!
//! [`Event`]: super::Event

mod lane;
mod run;
mod task;

use std::string::String;

use super::event::LaneUpdate;
pub use lane::{Heard, Lane};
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
