//~ E0382
use lane_types::routing::event::Task;
use lane_types::routing::handle::{Live, Run};

fn route(run: Run<Live>, task: Task) {
    let _ = run.complete("Shipped", None);
    let _ = run.task(task);
}

fn main() {}

// Fix: send the task before the run ends.
