//~ `#[declined(gate)]` on lane `Lead` has no option `reson`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(gate, reson = "unattended")]
        Lead,
    }
}

fn main() {}
