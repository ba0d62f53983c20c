//~ E0614
// Fix: call `.tighten(asked)` on it, which is the only change that `narrow` allows.

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(narrow = Ord::min, mutable)]
        pub steps: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(steps)]
        Lead,
    }
}

fn main() {
    let mut lead = turn::lanes::Lead::builder().steps(9).resume_own().build();
    *lead.mutable().steps = 99;
}
