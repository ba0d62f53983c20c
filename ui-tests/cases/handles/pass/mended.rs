//! Each failing case, without its mistake.

mod another_lanes_handle {
    pub struct Log<L>(std::marker::PhantomData<L>);

    impl<L> lane_types::EraseLane for Log<L> {
        type Erased = Log<lane_types::AnyLane>;

        fn erase_lane(self) -> Self::Erased {
            Log(std::marker::PhantomData)
        }
    }

    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[resume]
        pub type Resume<L> = super::Log<L>;

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[resume(Own)]
            Helper,
        }
    }

    fn _helper(log: Log<turn::lanes::Helper>) -> turn::Assembly {
        turn::lanes::Helper::builder().resume_own(log).build()
    }
}

mod handle_cannot_be_erased {
    pub struct Log<L>(std::marker::PhantomData<L>);

    impl<L> lane_types::EraseLane for Log<L> {
        type Erased = Log<lane_types::AnyLane>;

        fn erase_lane(self) -> Self::Erased {
            Log(std::marker::PhantomData)
        }
    }

    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[resume]
        pub type Resume<L> = super::Log<L>;

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[resume(Own)]
            Helper,
        }
    }
}

mod alias_without_a_lane {
    pub struct Log<L>(std::marker::PhantomData<L>);

    impl<L> lane_types::EraseLane for Log<L> {
        type Erased = Log<lane_types::AnyLane>;

        fn erase_lane(self) -> Self::Erased {
            Log(std::marker::PhantomData)
        }
    }

    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[resume]
        pub type Resume<L> = super::Log<L>;

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }
}

mod declined_handle_given {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[detached(reason = "another process starts it")]
            #[resume(Parent, declined(reason = "its findings are its whole result"))]
            Review,
        }
    }

    pub fn main() {
        let _ = turn::lanes::Review::builder().build();
    }
}

mod handle_both_conditional_and_declined {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[detached(reason = "another process starts it")]
            #[resume(Parent, when = "it is long")]
            Review,
        }
    }
}

mod continues_another_authority {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[resume(Own, continues(Lead))]
            Worker,
        }
    }
}

mod continues_itself {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,
        }
    }
}

mod continues_without_a_handle {
    #[lane_types::lane_matrix]
    mod turn {
        #[capabilities]
        pub struct Capabilities {}

        #[lanes]
        pub enum Lane {
            #[resume(Own)]
            Lead,

            #[resume(Own, continues(Lead))]
            Worker,
        }
    }
}

pub fn main() {
    declined_handle_given::main();
}
