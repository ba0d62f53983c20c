//~ `#[conditional(gate)]` on lane `Lead` has a blank `when`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[conditional(gate, when = " ")]
        Lead,
    }
}

fn main() {}
