//~ no method named `delivered`
use lane_types::routing::handle::{Lane, Live};

fn deliver(lane: Lane<Live>) {
    let _ = lane.delivered();
}

fn main() {}

// Fix: wait for the news that the lane completed, and deliver the handle that gives.
