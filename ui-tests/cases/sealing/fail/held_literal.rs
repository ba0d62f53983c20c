//~ E0451

use ui_tests::turn;

fn main() {
    let capabilities = turn::Capabilities {
        gate: None,
        hooks: None,
    };
    let lane = lane_types::TurnLane::Builtin(turn::Lane::Lead);
    let _ = turn::Held { capabilities, lane };
}

// Fix: build an assembly, and take its `into_parts()`.
