//! Each failing case, with its mistake mended.
#![allow(unused)]

mod capability_named_build {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub builds: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(builds)]
            Lead,
        }
    }
}

mod capability_named_like_a_maybe_setter {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
            pub other_gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate, other_gate)]
            Lead,
        }
    }
}

mod lanes_collide_in_snake_case {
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
            HttpWorker,
            #[resume(Own)]
            #[bound(gate)]
            HttpsWorker,
        }
    }
}

mod lanes_share_a_wire_name {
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
            Main,
        }
    }
}

mod item_named_like_a_generated_one {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        pub struct Assembler;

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

mod import_hidden_by_a_generated_item {
    pub struct Held;

    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<super::Held>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().gate(Held).resume_own().build();
    }
}

mod own_option_in_a_field {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: ::core::option::Option<u8>,
        }

        pub struct Option<T>(pub T);

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }
}

mod wire_names_differ_only_in_case {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[lane(name = "main")]
            #[resume(Own)]
            Main,
        }
    }
}

mod other_items_share_the_names {
    pub mod hooks {}
    pub mod gate {}
    pub struct Live;

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            pub hooks: Option<u8>,
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[conditional(hooks, when = "the workspace has hooks")]
            #[declined(gate, reason = "nobody pauses it")]
            Live,
        }
    }

    pub fn site() {
        let _ = turn::lanes::Live::builder()
            .maybe_hooks(None)
            .resume_own()
            .build();
    }
}

pub fn main() {
    other_items_share_the_names::site();
    item_named_like_a_generated_one::main();
    import_hidden_by_a_generated_item::main();
}
