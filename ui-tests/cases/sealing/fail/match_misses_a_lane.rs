//~ E0004

use ui_tests::turn::Lane;

fn main() {
    match Lane::Lead {
        Lane::Lead | Lane::SubSession | Lane::Batch => {}
    }
}

// Fix: add an arm for the lane. A wildcard would hide the next one.
