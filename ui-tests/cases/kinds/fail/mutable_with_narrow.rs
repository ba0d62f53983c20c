//~ capability `tools` has `narrow`, so it cannot be `mutable`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(narrow = Ord::min, mutable)]
        pub tools: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(tools)]
        Lead,
    }
}

fn main() {}
