//~ lane `Fork` can never start

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Fork)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
