//~ lane `Fork` names `Laed` as a parent, which is not a lane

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
