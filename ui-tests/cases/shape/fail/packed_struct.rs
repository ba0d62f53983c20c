//~ `Capabilities` may not be packed

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    #[repr(packed)]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

fn main() {}
