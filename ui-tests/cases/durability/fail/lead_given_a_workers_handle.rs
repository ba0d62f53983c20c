//~ takes only its own resume handle
use turn::lanes::{Lead, Worker};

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

        #[resume(Redispatch)]
        #[bound(budget)]
        Worker,
    }
}

fn site(handle: turn::Resume<Worker>) -> turn::Assembly {
    Lead::builder().budget(1).resume_own(handle).build()
}

fn main() {}

// Fix: open the key for the lane that is built.
