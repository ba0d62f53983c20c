//! Each failing case, with its mistake mended.
#![allow(unused)]

mod exclusive_inherited {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(exclusive)]
            pub halt: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[detached(reason = "another process starts it")]
            #[resume(Parent)]
            #[bound(halt)]
            Fork,
        }
    }
}

mod bound_requires_conditional {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub hooks: Option<u8>,
            #[capability(requires(hooks))]
            pub approvals: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(approvals)]
            #[bound(hooks)]
            Lead,
        }
    }
}

mod inherited_requires_declined {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(power)]
            pub hooks: Option<u8>,
            #[capability(requires(hooks))]
            pub approvals: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Parent)]
            #[inherited(approvals)]
            #[inherited(hooks)]
            Fork,
        }
    }
}

mod inherited_is_not_clone {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<std::rc::Rc<dyn Fn()>>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Parent)]
            #[inherited(gate)]
            Fork,
        }
    }
}

pub fn main() {}
