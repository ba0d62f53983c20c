//~ `Capabilities` may not be `#[non_exhaustive]`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    #[non_exhaustive]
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
