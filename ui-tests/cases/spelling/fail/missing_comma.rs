//~ `#[bound]` on lane `Lead` cannot be read

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate hooks)]
        Lead,
    }
}

fn main() {}
