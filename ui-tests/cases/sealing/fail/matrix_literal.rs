//~ E0639

fn main() {
    let _ = lane_types::Matrix {
        lanes: &[],
        ..ui_tests::turn::MATRIX
    };
}

// Fix: declare the matrix. To report on one that is not compiled in, read a `Snapshot` from JSON.
