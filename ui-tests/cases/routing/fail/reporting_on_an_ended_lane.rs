//~ no method named `usage`
//~ no method named `ask_question`
use lane_types::routing::Cost;
use lane_types::routing::event::Scope;
use lane_types::routing::handle::{Live, Run};

fn report(run: Run<Live>, cost: Cost) {
    let (run, _) = run.complete("Fixed", None);
    let _ = run.usage(Scope::Step, cost);
    let _ = run.ask_question("ask_1");
}

fn main() {}

// Fix: report before the run ends.
