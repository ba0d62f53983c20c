//! Each failing case, without its mistake.

mod serde_beside_a_derive {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes(serde)]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }
}

mod serde_beside_an_attribute {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes(serde)]
        pub enum Lane {
            #[resume(Own)]
            #[lane(name = "main")]
            Lead,
        }
    }
}

mod serde_for_a_remote_enum {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes(remote = ui_tests::protocol::Lane)]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[resume(Own)]
            Worker,
        }
    }
}

mod only_serialize_is_derived {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes(serde)]
        pub enum Lane {
            #[resume(Own)]
            FleetWorker,
        }
    }

    fn is_read_back<T: serde::de::DeserializeOwned>() {}

    pub fn main() {
        is_read_back::<turn::Lane>();
    }
}

mod another_derive_of_the_same_trait {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes(skip(FromStr))]
        #[derive(strum::EnumString)]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }
}

pub fn main() {
    only_serialize_is_derived::main();
}
