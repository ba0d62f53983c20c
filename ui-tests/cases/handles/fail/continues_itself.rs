//~ lane `Lead` cannot continue itself

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own, continues(Lead))]
        Lead,
    }
}

fn main() {}
