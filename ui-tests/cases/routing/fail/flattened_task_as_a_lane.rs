//~ no method named `hear`
use lane_types::routing::Event;
use lane_types::routing::handle::Routed;

fn follow(routed: Routed, news: &Event) {
    let _ = match routed {
        Routed::Lane(lane) => lane.hear(news),
        Routed::Flattened(task) => task.hear(news),
    };
}

fn main() {}

// Fix: a flattened task opened no lane, so the lead does the work itself.
