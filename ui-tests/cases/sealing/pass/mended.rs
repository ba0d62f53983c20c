//! Each failing case, with its mistake mended.
#![allow(unused)]

mod assembly_literal {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
        let (held, resume) = lead.into_parts();
        let _ = (held, resume);
    }
}

mod held_literal {
    use ui_tests::turn;

    pub fn main() {
        let capabilities = turn::Capabilities {
            gate: None,
            hooks: None,
        };
        let lane = lane_types::TurnLane::Builtin(turn::Lane::Lead);
        let _ = (capabilities, lane);
    }
}

mod changed_after_build {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
        let mut lead = lead.into_parts().0.into_inner();
        lead.gate = None;
    }
}

mod state_trait_implemented {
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

mod key_named {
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

mod seal_made {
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

    type Seal = <turn::Capabilities as lane_types::Capabilities<turn::Lane>>::Seal;

    pub fn main() {
        let _: Option<Seal> = None;
    }
}

mod builder_opened {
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

mod fixture_outside_tests {
    use ui_tests::turn;

    pub fn main() {
        let _ = turn::Lane::Lead;
    }
}

mod match_misses_a_lane {
    use ui_tests::turn::Lane;

    pub fn main() {
        match Lane::Lead {
            Lane::Lead | Lane::SubSession | Lane::Batch | Lane::Fork => {}
        }
    }
}

mod destructuring_misses_a_capability {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
        let ui_tests::turn::Capabilities { gate: _, hooks: _ } = &**lead;
    }
}

mod refusal_implemented {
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
    assembly_literal::main();
    held_literal::main();
    changed_after_build::main();
    seal_made::main();
    builder_opened::main();
    fixture_outside_tests::main();
    match_misses_a_lane::main();
    destructuring_misses_a_capability::main();
}
