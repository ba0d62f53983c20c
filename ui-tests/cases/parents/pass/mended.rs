//! Each failing case, without its mistake.

mod child_gains_a_power {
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
            #[conditional(web, when = "the settings allow it")]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            #[bound(web)]
            #[escapes(web, reason = "it must finish")]
            Fork,
        }
    }
}

mod child_of_any_lane_gains_a_power {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(power, replaceable)]
            pub shell: Option<u8>,
            pub model: u8,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(shell, model)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            #[inherited(model)]
            #[bound(shell)]
            Fork,
        }
    }
}

mod child_of_a_plugin_gains_a_power {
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

            #[parents(Lead)]
            #[resume(Parent)]
            #[bound(web)]
            Fork,
        }
    }
}

mod child_sheds_a_restriction {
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

            #[parents(Lead)]
            #[resume(Parent)]
            #[declined(budget, reason = "it is short")]
            #[escapes(budget, reason = "it must finish")]
            Fork,
        }
    }
}

mod child_replaces_a_restriction {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(restriction, exclusive, replaceable)]
            pub budget: Option<u32>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(budget)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            #[bound(budget)]
            Fork,
        }
    }
}

mod escape_of_nothing {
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

            #[parents(Lead)]
            #[resume(Parent)]
            #[bound(web)]
            Fork,
        }
    }
}

mod escape_without_a_parent {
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

mod escape_without_a_reason {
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

            #[parents(Lead)]
            #[resume(Parent)]
            #[bound(budget)]
            #[escapes(budget, reason = "it must finish")]
            Fork,
        }
    }
}

mod escape_misspelt {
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

            #[parents(Lead)]
            #[resume(Parent)]
            #[bound(budget)]
            #[escapes(budget, reason = "it must finish")]
            Fork,
        }
    }
}

mod escape_twice {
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

            #[parents(Lead)]
            #[resume(Parent)]
            #[bound(budget)]
            #[escapes(budget, reason = "it must finish")]
            Fork,
        }
    }
}

mod inherited_but_never_held {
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

            #[parents(Lead, Fork)]
            #[resume(Parent)]
            #[inherited(web)]
            Fork,
        }
    }
}

mod parent_misspelt {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            Fork,
        }
    }
}

mod parent_named_twice {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            Fork,
        }
    }
}

mod parent_retired {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[resume(Own)]
            #[retired(reason = "it moved")]
            Batch,

            #[parents(Lead)]
            #[resume(Parent)]
            Fork,
        }
    }
}

mod no_parent_named {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead, max_depth = 2)]
            #[resume(Parent)]
            Fork,
        }
    }
}

mod only_its_own_parent {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead, Fork)]
            #[resume(Parent)]
            Fork,
        }
    }
}

mod parent_always_too_deep {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead, Fork, max_depth = 2)]
            #[resume(Parent)]
            Fork,
        }
    }
}

mod max_depth_of_zero {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead, max_depth = 1)]
            #[resume(Parent)]
            Fork,
        }
    }
}

mod retired_lane_with_parents {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[resume(Parent)]
            #[retired(reason = "it moved")]
            Fork,
        }
    }
}

mod fork_error_not_handled {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[parents(Lead)]
            #[resume(Parent)]
            Fork,
        }
    }

    fn _fork(parent: &turn::Held) -> Result<turn::Assembly, lane_types::ForkError<turn::Lane>> {
        Ok(turn::lanes::Fork::builder(parent)?.resume_parent().build())
    }
}

pub fn main() {}
