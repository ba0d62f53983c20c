//~ lane `Fork` lists an unknown lane `Laed` in `#[parents]`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Laed)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
