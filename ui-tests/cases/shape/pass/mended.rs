//! Each failing case, with its mistake mended.
#![allow(unused)]

mod default_derived {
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

mod default_by_hand {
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
}

mod default_outside_the_module {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities<T> {
            pub gate: Option<T>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }
}

mod non_exhaustive_struct {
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
}

mod non_exhaustive_enum {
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
}

mod not_a_module {

    pub struct Capabilities {
        pub gate: Option<u8>,
    }
}

mod no_capabilities {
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

mod no_lanes {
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

mod two_capabilities {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        pub struct More {
            pub hooks: Option<u8>,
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

mod two_lanes {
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

        pub enum More {
            Worker,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
    }
}

mod empty_module {

    mod turn {}
}

mod lane_with_fields {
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

mod two_handles_in_a_variant {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[resume]
        pub enum Durability {
            Own((u8, u8)),
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }
}

mod private_lanes_enum {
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

mod packed_struct {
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
}

pub fn main() {
    default_derived::main();
    no_capabilities::main();
    no_lanes::main();
    two_capabilities::main();
    two_lanes::main();
    lane_with_fields::main();
    private_lanes_enum::main();
}
