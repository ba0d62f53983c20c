//~ lane `Sub` has `#[resume(Parent)]`, but does not say who its parent is

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Parent)]
        Sub,
    }
}

fn main() {}
