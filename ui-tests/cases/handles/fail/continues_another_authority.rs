//~ lane `Worker` names `Lead` in `continues`, which has another resume authority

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
