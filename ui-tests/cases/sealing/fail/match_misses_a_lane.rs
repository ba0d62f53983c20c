//~ E0004

use ui_tests::turn::Lane;

fn main() {
    match Lane::Lead {
        Lane::Lead | Lane::SubSession | Lane::Batch => {}
    }
}
