//~ takes only its own resume handle
use lane_types::AnyLane;
use turn::lanes::Lead;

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
    }
}

fn site(handle: turn::Resume<AnyLane>) -> turn::Assembly {
    Lead::builder().budget(1).resume_own(handle).build()
}

fn main() {}

// Fix: open the key with `records.open::<Step, Lead>(key)`, and hand that over as it is.
