//! Each failing case, with its mistake mended.
#![allow(unused)]

mod lane_without_a_site {
    use ui_tests::turn::lanes::Lead;
    use ui_tests::turn::lanes::SubSession;
    use ui_tests::turn::{Ready, Resolve};

    struct Host;

    impl Resolve for Host {
        type Error = ();

        fn lead(self) -> Result<Ready<Lead>, ()> {
            Ok(Lead::builder().gate(1).hooks(2).resume_own("point").ready())
        }

        fn sub_session(self) -> Result<Ready<SubSession>, ()> {
            Ok(SubSession::builder().resume_parent("frame").ready())
        }
    }
}

mod site_returns_another_lane {
    use ui_tests::turn::lanes::{Lead, SubSession};
    use ui_tests::turn::{Ready, Resolve};

    struct Host;

    impl Resolve for Host {
        type Error = ();

        fn lead(self) -> Result<Ready<Lead>, ()> {
            Ok(Lead::builder().gate(1).hooks(2).resume_own("point").ready())
        }

        fn sub_session(self) -> Result<Ready<SubSession>, ()> {
            Ok(SubSession::builder().resume_parent("frame").ready())
        }
    }
}

mod ready_with_a_cell_unset {
    use ui_tests::turn::lanes::Lead;

    pub fn main() {
        let _ = Lead::builder().gate(1).hooks(2).resume_own("point").ready();
    }
}

mod remote_lane_undecided {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes(remote = ui_tests::protocol::Lane)]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
            #[resume(Own)]
            #[bound(gate)]
            Worker,
        }
    }
}

mod remote_lane_removed {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<u8>,
        }

        #[lanes(remote = ui_tests::protocol::Lane)]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
            #[resume(Own)]
            #[bound(gate)]
            Worker,
        }
    }
}

mod slot_is_not_send {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            pub gate: Option<std::sync::Arc<u8>>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(gate)]
            Lead,
        }
    }

    fn _spawn(assembly: turn::Assembly) {
        std::thread::spawn(move || assembly.names());
    }
}

pub fn main() {
    ready_with_a_cell_unset::main();
}
