//! Each failing case, with its mistake mended.
#![allow(unused)]

mod capability {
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

mod posture {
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

mod invented_posture {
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

mod posture_option {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[declined(gate, reason = "unattended")]
            Lead,
        }
    }
}

mod capability_option {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(exclusive)]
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

mod participation {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(participation = steering)]
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }
}

mod authority {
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

mod resume_variant {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[resume]
        pub enum Durability {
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
}

mod requirement {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
            #[capability(requires(gate))]
            pub hooks: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate, hooks)]
            Lead,
        }
    }
}

mod marker {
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

mod matrix_option {
    #[lane_types::lane_matrix(witnesses)]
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

mod shared_reason {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        const UNATTENDED: &str = "nobody pauses it";

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[declined(gate, reason = UNATTENDED)]
            Lead,
        }
    }
}

mod missing_comma {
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
            #[bound(gate, hooks)]
            Lead,
        }
    }
}

pub fn main() {
    capability::main();
    posture::main();
    invented_posture::main();
    capability_option::main();
    authority::main();
    marker::main();
    matrix_option::main();
}
