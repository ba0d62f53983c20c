//! Each failing case, with its mistake mended.
#![allow(unused)]

mod missing_reason {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[declined(gate, reason = "nobody pauses it")]
            Lead,
        }
    }
}

mod blank_reason {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[declined(gate, reason = "nobody pauses it")]
            Lead,
        }
    }
}

mod missing_when {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[conditional(gate, when = "a person is there")]
            Lead,
        }
    }
}

mod blank_when {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[conditional(gate, when = "a person is there")]
            Lead,
        }
    }
}

mod blank_issue {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[deferred(gate, issue = "ENG-12", waiting_on = "a pause key")]
            Lead,
        }
    }
}

mod missing_waiting_on {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[deferred(gate, issue = "ENG-12", waiting_on = "a pause key")]
            Lead,
        }
    }
}

mod blank_waiting_on {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[deferred(gate, issue = "ENG-12", waiting_on = "a pause key")]
            Lead,
        }
    }
}

mod blank_shared_reason {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        const WHY: &str = "nobody pauses it";

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[declined(gate, reason = WHY)]
            Lead,
        }
    }
}

mod computed_reason {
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

mod retired_without_a_reason {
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

mod narrowed_without_a_reason {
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
}

pub fn main() {}
