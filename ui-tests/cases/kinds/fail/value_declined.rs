//~ lane `Lead` has `mode` declined, but it is a value

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub mode: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(mode, reason = "it needs none")]
        Lead,
    }
}

fn main() {}
