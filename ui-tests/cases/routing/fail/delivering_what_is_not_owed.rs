//~ no method named `delivered`
use lane_types::routing::handle::{Lane, Settled};

fn deliver(lane: Lane<Settled>) {
    let _ = lane.delivered();
}

fn main() {}

// Fix: a settled lane owes nothing. Remove the call.
