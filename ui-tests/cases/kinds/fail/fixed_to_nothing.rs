//~ lane `Lead` fixes `mode`, but does not say to what

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub mode: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(mode, reason = "it never asks")]
        Lead,
    }
}

fn main() {}
