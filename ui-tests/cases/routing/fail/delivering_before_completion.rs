//~ no method named `delivered`
use lane_types::routing::handle::{Lane, Live};

fn deliver(lane: Lane<Live>) {
    let _ = lane.delivered();
}

fn main() {}
