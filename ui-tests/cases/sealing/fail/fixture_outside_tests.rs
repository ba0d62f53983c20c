//~ E0425

use ui_tests::turn;

fn main() {
    let _ = turn::fixture(turn::Lane::Lead).build();
}
