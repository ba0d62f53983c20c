//! Each failing case, with its mistake mended.
#![allow(unused)]

mod never_resolved {
    use ui_tests::turn::lanes::SubSession;

    pub fn main() {
        let _ = SubSession::builder().resume_parent("frame").build();
    }
}

mod wrong_authority {
    use ui_tests::turn::lanes::SubSession;

    pub fn main() {
        let _ = SubSession::builder().resume_parent("frame").build();
    }
}

mod resolved_twice {
    use ui_tests::turn::lanes::SubSession;

    pub fn main() {
        let _ = SubSession::builder().resume_parent("frame").build();
    }
}

mod maybe_on_a_required_handle {
    use ui_tests::turn::lanes::SubSession;

    pub fn main() {
        let _ = SubSession::builder().resume_parent("frame").build();
    }
}

mod deferred_handle_given {
    use ui_tests::turn::lanes::{Fork, Lead};

    pub fn main() {
        let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
        let _ = Fork::builder(&lead).build();
    }
}

pub fn main() {
    never_resolved::main();
    wrong_authority::main();
    resolved_twice::main();
    maybe_on_a_required_handle::main();
    deferred_handle_given::main();
}
