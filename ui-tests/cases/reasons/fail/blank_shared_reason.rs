//~ has a blank `reason`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    const WHY: &str = "";

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(gate, reason = WHY)]
        Lead,
    }
}

fn main() {}
