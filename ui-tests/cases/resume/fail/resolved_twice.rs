//~ SubSession` is given its resume handle twice

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder()
        .resume_parent("frame")
        .resume_parent("frame")
        .build();
}
