//~ SubSession` declines `gate`: nobody is there to pause it

use ui_tests::turn::lanes::SubSession;

fn main() {
    let _ = SubSession::builder().gate(1).resume_parent("frame").build();
}
