//~ SubSession` is declared `#[resume(Parent)]`, and is never given its resume handle

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder().build();
}
