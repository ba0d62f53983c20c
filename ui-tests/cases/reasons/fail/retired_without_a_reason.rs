//~ `#[retired]` on lane `Batch` has no `reason`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[retired]
        Batch,
    }
}

fn main() {}
