//~ lane `Fork` cannot have `Batch` as a parent, since that lane is retired

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Own)]
        #[retired(reason = "it moved")]
        Batch,

        #[parents(Lead, Batch)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
