//~ lane `Worker` cannot continue `Lead`: its resume authority is `Redispatch`, and that lane's is `Own`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Redispatch, continues(Lead))]
        Worker,
    }
}

fn main() {}
