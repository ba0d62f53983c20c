//~ lane `SubSession` is declared `#[resume(Parent)]`, so it takes exactly one call

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder()
        .resume_parent("frame")
        .resume_parent("frame")
        .build();
}
