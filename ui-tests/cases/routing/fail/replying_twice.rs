//~ E0382
use lane_types::routing::handle::{Live, Run};

fn reply(run: Run<Live>) {
    let _ = run.complete("Fixed", None);
    let _ = run.fail("Broke", None);
}

fn main() {}

// Fix: a run has one ending, so reply once.
