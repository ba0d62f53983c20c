//~ `Fork` can never start lane `Fork`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Lead, Fork, max_depth = 1)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
