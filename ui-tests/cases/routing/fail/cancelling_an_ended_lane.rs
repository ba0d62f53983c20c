//~ no method named `cancel`
//~ no method named `cancel`
use lane_types::routing::handle::{Completed, Lane, Settled};

fn cancel(completed: Lane<Completed>, settled: Lane<Settled>) {
    let _ = completed.cancel(None);
    let _ = settled.cancel(None);
}

fn main() {}

// Fix: only a live lane can be cancelled. Remove the call.
