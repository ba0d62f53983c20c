//~ E0382
use lane_types::routing::handle::{Completed, Lane};

fn deliver(lane: Lane<Completed>) {
    let _ = lane.delivered();
    let _ = lane.delivered();
}

fn main() {}

// Fix: a lane is delivered once. Carry on with the handle that the first call gave.
