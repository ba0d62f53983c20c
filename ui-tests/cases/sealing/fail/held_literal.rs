//~ E0451

use ui_tests::turn;

fn main() {
    let capabilities = turn::Capabilities {
        gate: None,
        hooks: None,
    };
    let place = lane_types::__private::Place::external("acme".parse().unwrap());
    let _ = turn::Held {
        capabilities,
        place,
    };
}

// Fix: build an assembly, and take its `into_parts()`.
