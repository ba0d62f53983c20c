//~ lane `Lead` fixes `mode`, which is `mutable`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(mutable)]
        pub mode: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(mode = 0, reason = "it never asks")]
        Lead,
    }
}

fn main() {}
