//~ SubSession` is declared `#[resume(Parent)]`, so it takes

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder()
        .resume_own("the lead's resume point")
        .build();
}
