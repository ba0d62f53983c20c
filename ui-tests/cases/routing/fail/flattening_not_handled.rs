//~ E0005
use lane_types::routing::handle::Routed;

fn follow(routed: Routed) {
    let Routed::Lane(_lane) = routed;
}

fn main() {}
