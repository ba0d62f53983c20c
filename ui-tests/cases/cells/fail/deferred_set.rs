//~ SubSession` defers `hooks` to ENG-12, waiting on a sandbox

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder()
        .maybe_hooks(None)
        .resume_parent("frame")
        .build();
}
