//~ lanes `Lead` and `Main` have wire names that differ only in case

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[lane(name = "Lead")]
        #[resume(Own)]
        Main,
    }
}

fn main() {}
