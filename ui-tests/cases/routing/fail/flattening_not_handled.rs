//~ E0005
use lane_types::routing::handle::Routed;

fn follow(routed: Routed) {
    let Routed::Lane(_lane) = routed;
}

fn main() {}

// Fix: match on the answer: a task may be flattened rather than opened.
