//~ no method named `cancel`
use lane_types::routing::handle::{Lane, Live};

fn cancel(lane: Lane<Live>) {
    let (lane, _) = lane.cancel(None);
    let _ = lane.cancel(None);
}

fn main() {}

// Fix: the first cancel has ended the lane. Remove the second.
