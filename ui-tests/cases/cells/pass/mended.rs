//! Each failing case, with its mistake mended.
#![allow(unused)]

mod bound_never_set {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let _ = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    }
}

mod conditional_never_set {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let _ = Lead::builder()
            .gate(1)
            .maybe_hooks(None)
            .resume_own("point")
            .build();
    }
}

mod two_never_set {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let _ = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    }
}

mod set_twice {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let _ = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    }
}

mod maybe_on_bound {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let _ = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    }
}

mod declined_set {
    use ui_tests::turn::lanes::SubSession;

    pub fn main() {
        let _ = SubSession::builder().resume_parent("frame").build();
    }
}

mod deferred_set {
    use ui_tests::turn::lanes::SubSession;

    pub fn main() {
        let _ = SubSession::builder().resume_parent("frame").build();
    }
}

mod inherited_set {
    use ui_tests::turn::lanes::{Fork, Lead};

    pub fn main() {
        let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
        let _ = Fork::builder(&lead).build();
    }
}

mod fork_without_its_parent {
    use ui_tests::turn::lanes::{Fork, Lead};

    pub fn main() {
        let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
        let _ = Fork::builder(&lead).build();
    }
}

mod retired_lane_built {

    pub fn main() {
        let _ = ui_tests::turn::Lane::Batch;
    }
}

mod in_dead_generic_code {
    use ui_tests::turn::lanes::Lead;

    fn _never_called<T>() {
        let _ = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    }
}

mod builder_never_built {
    #![deny(unused_must_use)]

    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let _ = Lead::builder().gate(1);
    }
}

mod narrowed_never_set {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(power, replaceable)]
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Parent)]
            #[inherited(gate, narrowed = "it may only look")]
            Fork,
        }
    }

    fn _fork(parent: &turn::Held) -> turn::Assembly {
        turn::lanes::Fork::builder(parent)
            .gate(1)
            .resume_parent()
            .build()
    }
}

mod reason_stays_text {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[declined(gate, reason = "{L} {0} \"a\" | [b]\n<script> \u{1b}[31m c")]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().resume_own().build();
    }
}

mod declined_without_the_prelude {
    #[lane_types::lane_matrix]
    #[no_implicit_prelude]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: ::core::option::Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[declined(gate, reason = "nobody pauses it")]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().resume_own().build();
    }
}

pub fn main() {
    bound_never_set::main();
    conditional_never_set::main();
    two_never_set::main();
    set_twice::main();
    maybe_on_bound::main();
    declined_set::main();
    deferred_set::main();
    inherited_set::main();
    fork_without_its_parent::main();
    retired_lane_built::main();
    builder_never_built::main();
    reason_stays_text::main();
    declined_without_the_prelude::main();
}
