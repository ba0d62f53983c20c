//! Each failing case, without its mistake.

mod value_declined {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[fixed(mode = 0, reason = "it needs none")]
            Lead,
        }
    }
}

mod value_conditional {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[conditional(gate, when = "there is a terminal")]
            Lead,
        }
    }
}

mod value_added {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(mode)]
            Lead,
        }
    }
}

mod value_never_set {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(mode)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().mode(1).resume_own().build();
    }
}

mod value_set_twice {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(mode)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().mode(2).resume_own().build();
    }
}

mod maybe_on_a_value {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(mode)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().mode(1).resume_own().build();
    }
}

mod flag_never_set {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub web: bool,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(web)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().web().resume_own().build();
    }
}

mod fixed_set {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[fixed(mode = u8::MAX - 1, reason = "it never asks")]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Lead::builder().resume_own().build();
    }
}

mod fixed_to_the_wrong_type {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[fixed(mode = 0, reason = "it never asks")]
            Lead,
        }
    }
}

mod fixed_to_nothing {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[fixed(mode = 0, reason = "it never asks")]
            Lead,
        }
    }
}

mod fixed_without_a_reason {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[fixed(mode = 0, reason = "it never asks")]
            Lead,
        }
    }
}

mod flag_fixed_to_false {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub web: bool,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[declined(web, reason = "it is offline")]
            Lead,
        }
    }
}

mod slot_fixed_to_an_option {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub budget: Option<u32>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[fixed(budget = 9, reason = "it is small")]
            Lead,
        }
    }
}

mod mutable_fixed {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[fixed(mode = 0, reason = "it never asks")]
            Lead,
        }
    }
}

mod mutable_flag {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub web: bool,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(web)]
            Lead,
        }
    }
}

mod mutable_restriction {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(restriction)]
            pub budget: Option<u32>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(budget)]
            Lead,
        }
    }
}

mod nothing_is_mutable {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(mutable)]
            pub mode: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(mode)]
            Lead,
        }
    }

    pub fn main() {
        let mut lead = turn::lanes::Lead::builder().mode(1).resume_own().build();
        *lead.mutable().mode = 2;
    }
}

mod power_and_restriction {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(restriction)]
            pub hooks: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(hooks)]
            Lead,
        }
    }
}

mod value_as_a_power {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(narrow = Ord::min)]
            pub tools: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(tools)]
            Lead,
        }
    }
}

mod narrow_on_a_flag {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(power)]
            pub web: bool,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(web)]
            Lead,
        }
    }
}

mod narrow_of_the_wrong_type {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(narrow = u8::min)]
            pub tools: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(tools)]
            Lead,
        }
    }
}

mod narrowed_without_power_or_restriction {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(restriction, narrow = Ord::min)]
            pub sandbox: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(sandbox)]
            Lead,

            #[resume(Parent)]
            #[inherited(sandbox, narrowed = "a role may ask for a tighter one")]
            Fork,

            #[resume(Parent)]
            #[inherited(sandbox, narrowed = "a role may ask for a tighter one")]
            Scout,
        }
    }
}

mod narrowed_restriction_without_narrow {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(restriction, narrow = Ord::min)]
            pub sandbox: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(sandbox)]
            Lead,

            #[resume(Parent)]
            #[inherited(sandbox, narrowed = "a role may ask for a tighter one")]
            Fork,
        }
    }
}

mod narrowed_value_without_narrow {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(narrow = Ord::min)]
            pub tools: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(tools)]
            Lead,

            #[resume(Parent)]
            #[inherited(tools, narrowed = "a role may ask for a tighter one")]
            Fork,
        }
    }
}

mod narrowed_and_overridable {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(neutral)]
            pub model: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(model)]
            Lead,

            #[resume(Parent)]
            #[inherited(model, overridable = "it chooses")]
            Fork,
        }
    }
}

mod inherited_value_is_not_clone {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub tools: Tools,
        }

        #[derive(Clone)]
        pub struct Tools;

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(tools)]
            Lead,

            #[resume(Parent)]
            #[inherited(tools)]
            Fork,
        }
    }
}

mod inherited_value_set {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(neutral)]
            pub model: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Parent)]
            #[inherited(model, overridable = "it chooses")]
            Fork,
        }
    }

    fn _fork(parent: &turn::Held) -> turn::Assembly {
        turn::lanes::Fork::builder(parent)
            .model(1)
            .resume_parent()
            .build()
    }
}

pub fn main() {
    value_never_set::main();
    value_set_twice::main();
    maybe_on_a_value::main();
    flag_never_set::main();
    fixed_set::main();
    nothing_is_mutable::main();
}
