//~ lanes `Lead` and `Main` have the same wire name

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
        #[lane(name = "lead")]
        #[resume(Own)]
        #[bound(gate)]
        Main,
    }
}

fn main() {}
