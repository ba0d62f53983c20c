//! What `route --json` prints.

use std::io::{self, Write};

use lane_types::routing::event::{Delivery, State};
use lane_types::routing::{Ack, Outcome, Refusal, Router, TaskId, Usd};
use serde::Serialize;

use crate::terminal::write_json;

/// A line of `--json` output that is not an emitted event.
#[derive(Serialize)]
#[serde(tag = "frame", rename_all = "snake_case")]
enum Frame<'a> {
    Ack {
        line: u64,
        #[serde(flatten)]
        ack: &'a Ack,
        duplicate: bool,
    },
    Error {
        line: u64,
        message: String,
        #[serde(flatten)]
        refusal: &'a Refusal,
    },
    Lane {
        lane_id: &'a TaskId,
        state: State,
        delivery: Delivery,
        depth: usize,
        cost_usd: Usd,
        lanes_cost_usd: Usd,
    },
}

/// The events that one input caused, closed by its ack or error.
pub(super) fn write_answer(
    out: &mut impl Write,
    line: u64,
    result: &Result<Outcome, Refusal>,
) -> io::Result<()> {
    let frame = match result {
        Ok(outcome) => {
            for event in &outcome.events {
                write_json(out, event)?;
            }
            Frame::Ack {
                line,
                ack: &outcome.ack,
                duplicate: outcome.duplicate,
            }
        }
        Err(refusal) => Frame::Error {
            line,
            message: refusal.to_string(),
            refusal,
        },
    };
    write_json(out, &frame)
}

pub(super) fn write_lanes(out: &mut impl Write, router: &Router) -> io::Result<()> {
    router.lanes().try_for_each(|lane| {
        let frame = Frame::Lane {
            lane_id: lane.id(),
            state: lane.state(),
            delivery: lane.delivery(),
            depth: lane.depth(),
            cost_usd: lane.run().cost().usd,
            lanes_cost_usd: lane.run().lanes_cost(),
        };
        write_json(out, &frame)
    })
}
