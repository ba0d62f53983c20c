//~ E0599
// Fix: mark the fields that the loop may change with `#[capability(mutable)]`.

#[lane_types::lane_matrix]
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

fn main() {
    let mut lead = turn::lanes::Lead::builder().mode(1).resume_own().build();
    *lead.mutable().mode = 2;
}
