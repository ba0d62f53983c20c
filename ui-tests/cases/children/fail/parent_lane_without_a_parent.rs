//~ lane `Sub` reports to a parent, and is no lane's child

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
