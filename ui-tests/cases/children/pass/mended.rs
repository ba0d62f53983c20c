//! Each failing case of this folder, with its mistake mended.

mod unmarked_slot_dropped {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(neutral)]
            pub hooks: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(hooks)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            #[declined(hooks, reason = "it is short")]
            Fork,

            #[parents(Lead)]
            #[resume(Parent)]
            #[declined(hooks, reason = "it only reads")]
            Review,
        }
    }
}

mod unmarked_value_replaced {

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

            #[parents(Lead)]
            #[resume(Parent)]
            #[fixed(model = 1, reason = "it is cheap")]
            Fork,
        }
    }
}

mod power_replaced {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(power)]
            pub write_root: Option<&'static str>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(write_root)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            #[inherited(write_root)]
            Fork,
        }
    }
}

mod mutable_field_held {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(power, mutable)]
            pub hosts: Option<Vec<u8>>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(hosts)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            #[inherited(hosts)]
            #[escapes(hosts, reason = "the person approves each")]
            Fork,
        }
    }
}

mod exclusive_restriction_dropped {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(restriction, exclusive, narrow = Ord::min)]
            pub sandbox: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(sandbox)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            #[bound(sandbox)]
            Fork,
        }
    }
}

mod child_does_not_decide_a_restriction {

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

            #[parents(Lead)]
            #[resume(Parent)]
            #[inherited(hooks)]
            Fork,
        }
    }
}

mod parent_lane_without_a_parent {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[detached(reason = "a tool starts it on another thread")]
            #[resume(Parent)]
            Sub,
        }
    }
}

mod delegate_drops_its_hooks {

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
            #[conditional(hooks, when = "the workspace has hooks")]
            Lead,

            #[parents(Lead)]
            #[detached(reason = "a tool starts it on another thread")]
            #[resume(Parent)]
            #[conditional(hooks, when = "the workspace has hooks")]
            Delegate,
        }
    }
}

mod detached_child_inherits {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            pub model: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(model)]
            Lead,

            #[parents(Lead)]
            #[detached(reason = "a tool starts it on another thread")]
            #[resume(Parent)]
            #[bound(model)]
            Delegate,
        }
    }
}

mod detached_child_has_a_max_depth {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead)]
            #[detached(reason = "a tool starts it on another thread")]
            #[resume(Parent)]
            Delegate,
        }
    }
}

mod detached_without_a_reason {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[detached(reason = "a tool starts it on another thread")]
            #[resume(Parent)]
            Sub,
        }
    }
}

mod detached_child_escapes_a_value {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            pub model: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(model)]
            Lead,

            #[parents(Lead)]
            #[detached(reason = "a tool starts it on another thread")]
            #[resume(Parent)]
            #[bound(model)]
            Delegate,
        }
    }
}

mod resume_sheds_its_sandbox {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(restriction)]
            pub sandbox: Option<u8>,
            #[capability(power)]
            pub web: bool,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(sandbox)]
            #[declined(web, reason = "untrusted input")]
            Exec,

            #[resume(Own, continues(Exec))]
            #[conditional(sandbox, when = "the settings have one")]
            #[bound(web)]
            #[escapes(sandbox, web, reason = "the person has read the transcript")]
            Resumed,
        }
    }
}

mod replaceable_by_itself {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(power, replaceable)]
            pub inbox: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(inbox)]
            Lead,
        }
    }
}

mod replaceable_flag {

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

mod replaceable_value {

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
        }
    }
}

mod replaceable_and_neutral {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(neutral)]
            pub trace: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(trace)]
            Lead,
        }
    }
}

mod narrowed_field_assigned {

    #[lane_types::lane_matrix]
    mod turn {

        #[capabilities]
        pub struct Capabilities {
            #[capability(narrow = Ord::min, mutable)]
            pub steps: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(steps)]
            Lead,
        }
    }

    pub fn site() {
        let mut lead = turn::lanes::Lead::builder().steps(9).resume_own().build();
        lead.mutable().steps.tighten(99);
    }
}

mod delegate_words_its_condition_differently {
    #[lane_types::lane_matrix]
    mod turn {
        #[context]
        pub type Context = Option<u8>;

        #[capabilities]
        pub struct Capabilities {
            #[capability(restriction)]
            pub hooks: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[conditional(hooks = context, when = "the workspace has hooks")]
            Lead,

            #[parents(Lead)]
            #[detached(reason = "a tool starts it on another thread")]
            #[resume(Parent)]
            #[conditional(hooks = context, when = "the workspace has hooks")]
            Delegate,
        }
    }
}

pub fn main() {
    narrowed_field_assigned::site();
}
