//! One test of behaviour for each slot, flag and resume handle that a lane can hold. Delete one, and the
//! tests fail to build.
//!
//! Each runs real turns, assembled at the real sites, on every lane that it names. `cargo test` also
//! runs it without each of those cells, and requires it to fail.

mod controls;
mod endings;
mod limits;
mod model_calls;
mod tools;

use lane_types::durability::{MemoryStore, Records};

use crate::model::{Cue, Model, Reply};
use crate::runner::{Finished, run_lane};
use crate::{host::Host, request::Request, turn::BuiltinLane};

const KEY: &str = "work";

/// Why a test may be run without a restriction.
const HARMLESS: &str = "the model follows a short script, and a tool call only writes a step";

fn host() -> Host {
    Host::new(Records::new(MemoryStore::default()))
}

/// A fork is made by a lead, in the middle of the lead's turn.
fn run<const N: usize>(host: &Host, lane: BuiltinLane, script: [Cue; N]) -> Finished {
    run_lane(Request::new(host, KEY), lane, Model::following(script)).unwrap()
}

fn fork(model: Model) -> Cue {
    let key = "fork".into();
    Cue::Reply(Reply::Fork { key, model })
}

fn texts(finished: &Finished) -> Vec<&str> {
    let steps = finished.frame.transcript.iter();
    steps.map(|step| step.text.as_str()).collect()
}
