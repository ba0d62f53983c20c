//~ E0425

use ui_tests::turn;

fn main() {
    let _ = turn::fixture(turn::Lane::Lead).build();
}

// Fix: use the lane's builder. For another crate's tests, declare `#[lane_matrix(fixtures(feature = "…"))]`.
