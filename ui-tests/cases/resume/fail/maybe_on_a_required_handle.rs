//~ lane `SubSession` is declared `#[resume(Parent)]`, so it takes exactly one call

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder().maybe_resume_parent(None).build();
}
