//~ `#[conditional(gate)]` on lane `Lead` has no `when`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[conditional(gate)]
        Lead,
    }
}

fn main() {}
