//~ lane `Lead` fixes the slot `budget` to an `Option`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub budget: Option<u32>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(budget = Some(9), reason = "it is small")]
        Lead,
    }
}

fn main() {}
