//~ lane `Lead` fixes `mode` to `u8::MAX - 1`: it never asks

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub mode: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(mode = u8::MAX - 1, reason = "it never asks")]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().mode(1).resume_own().build();
}
