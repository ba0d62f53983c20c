//~ lane `SubSession` has resume authority `Parent`, so it takes one handle

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder()
        .resume_parent("frame")
        .resume_parent("frame")
        .build();
}
