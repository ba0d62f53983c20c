//~ SubSession` has resume authority `Parent`

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder()
        .resume_own("the lead's resume point")
        .build();
}
