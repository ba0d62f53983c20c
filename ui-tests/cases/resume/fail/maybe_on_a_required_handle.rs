//~ lane `SubSession` has resume authority `Parent`, so it takes one handle

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder().maybe_resume_parent(None).build();
}
