//~ `#[parents]` on lane `Fork` names no parent

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(max_depth = 2)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
