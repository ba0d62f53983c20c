//~ takes only its own resume handle
use turn::lanes::{Child, Lead};

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub budget: Option<u32>,
    }

    #[resume]
    pub type Resume<L> = lane_types::durability::Handle<u32, L>;

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(budget)]
        Lead,

        #[resume(Own)]
        #[bound(budget)]
        Child,
    }
}

fn site(handle: turn::Resume<Lead>) -> turn::Assembly {
    Child::builder().budget(1).resume_own(handle).build()
}

fn main() {}

// Fix: open a handle for the child, under a key of its own.
