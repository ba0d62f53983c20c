//~ lane `Fork` inherits `gate` and `hooks` from its parent

use ui_tests::turn::lanes::{Fork, Lead};

fn main() {
    let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    let _ = Fork::builder(&lead).gate(1).build();
}
