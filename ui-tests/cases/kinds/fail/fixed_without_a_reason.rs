//~ `#[fixed(mode)]` on lane `Lead` has no `reason`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub mode: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(mode = 0)]
        Lead,
    }
}

fn main() {}
