//~ SubSession` never resolves its resume authority

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder().build();
}
