//! Each failing case, with its mistake mended.
#![allow(unused)]

mod capability_added {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
            #[resume(Redispatch)]
            #[bound(gate)]
            Worker,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
    }
}

mod lane_added {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
            #[resume(Own)]
            #[bound(gate)]
            Worker,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
    }
}

mod cell_decided_twice {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
    }
}

mod no_resume_authority {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
    }
}

mod two_resume_authorities {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
    }
}

mod authority_without_a_handle {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[resume]
        pub enum Durability {
            Own,
            Parent,
        }

        #[lanes]
        pub enum Lane {
            #[detached(reason = "another process starts it")]
            #[resume(Parent)]
            #[bound(gate)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(1).resume_parent().build();
    }
}

mod cells_on_a_retired_lane {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[retired(reason = "it moved")]
            Batch,
        }
    }
}

mod every_mistake_in_one_run {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
            pub hooks: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(hooks)]
            #[declined(gate, reason = "unattended")]
            Lead,
            #[resume(Own)]
            #[bound(gate, hooks)]
            Worker,
        }
    }
}

mod bound_and_inherited {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
    }
}

pub fn main() {
    capability_added::main();
    lane_added::main();
    cell_decided_twice::main();
    no_resume_authority::main();
    two_resume_authorities::main();
    authority_without_a_handle::main();
    bound_and_inherited::main();
}
