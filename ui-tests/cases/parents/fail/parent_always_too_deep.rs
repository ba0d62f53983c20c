//~ lane `Fork` can never start from its parent `Fork`: its `max_depth` is too small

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
