//~ `max_depth` in `#[parents]` on lane `Fork` takes a number above 0, or an expression that gives a `u32`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Lead, max_depth = 0)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
