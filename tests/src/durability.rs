//! A lane of each authority, for the tests and the benchmarks of records.

/// Lanes with one capability, since records care only for their names and authorities.
#[lane_types::lane_matrix]
pub mod turn {
    /// What every lane holds.
    #[capabilities]
    pub struct Capabilities {
        /// The most that a turn may spend.
        #[capability(restriction)]
        pub budget: Option<u32>,
    }

    /// What a lane commits its steps through.
    #[resume]
    pub type Resume<L> = lane_types::durability::Handle<u32, L>;

    /// The lanes.
    #[lanes]
    pub enum Builtin {
        /// It resumes itself, and has the name that the stored samples have.
        #[resume(Own)]
        #[bound(budget)]
        Lane,

        /// It resumes itself too, and is no relation.
        #[resume(Own)]
        #[bound(budget)]
        Stranger,

        /// It takes over the first one's work.
        #[resume(Own, continues(Lane))]
        #[bound(budget)]
        Successor,

        /// Its parent reports on it.
        #[detached(reason = "each test opens its records by itself")]
        #[resume(Parent)]
        #[bound(budget)]
        Child,

        /// A supervisor runs it again.
        #[resume(Redispatch)]
        #[bound(budget)]
        Worker,
    }
}
