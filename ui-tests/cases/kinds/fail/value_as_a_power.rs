//~ capability `tools` is not an `Option` or a `bool`, so it cannot be a power

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(power)]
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
