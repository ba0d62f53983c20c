//! Each failing case, without its mistake.

mod lane_without_a_host {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[lane(host = cli)]
            #[resume(Own)]
            Lead,

            #[lane(host = server)]
            #[resume(Own)]
            Serve,
        }
    }
}

mod host_in_quotes {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[lane(host = cli)]
            #[resume(Own)]
            Lead,

            #[lane(host = server)]
            #[resume(Own)]
            Serve,
        }
    }
}

mod host_lacks_a_site {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[lane(host = cli)]
            #[resume(Own)]
            Lead,

            #[lane(host = server)]
            #[resume(Own)]
            Serve,
        }
    }

    struct _Cli;

    impl turn::hosts::cli::Resolve for _Cli {
        type Error = ();

        fn lead(self) -> Result<turn::Ready<turn::lanes::Lead>, ()> {
            Ok(turn::lanes::Lead::builder().resume_own().ready())
        }
    }
}

mod external_with_unmarked_slots {
    #[lane_types::lane_matrix(external = "embedders")]
    mod turn {
        #[capabilities]
        pub struct Capabilities {
            #[capability(power)]
            pub web: bool,
            #[capability(restriction)]
            pub budget: Option<u32>,
        }

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            #[bound(web, budget)]
            Lead,
        }
    }
}

mod external_skips_a_restriction {
    #[lane_types::lane_matrix(external = "embedders")]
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

    pub fn main() {
        let _ = turn::external("acme.chat".parse().unwrap())
            .maybe_budget(None)
            .resume_own()
            .build();
    }
}

mod external_skips_a_value {
    #[lane_types::lane_matrix(external = "embedders")]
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
        let _ = turn::external("acme.chat".parse().unwrap())
            .mode(1)
            .resume_own()
            .build();
    }
}

mod external_without_a_handle {
    #[lane_types::lane_matrix(external = "embedders")]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }

    pub fn main() {
        let _ = turn::external("acme.chat".parse().unwrap())
            .resume_parent()
            .build();
    }
}

pub fn main() {
    external_skips_a_restriction::main();
    external_skips_a_value::main();
    external_without_a_handle::main();
}
