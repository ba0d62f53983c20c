//~ E0061

use ui_tests::turn::lanes::{Fork, Lead};

fn main() {
    let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    let _ = Fork::builder().build();
}

// Fix: a lane that inherits starts as `builder(&parent)`.
