//~ lane `Fork` is retired, so it cannot have `#[parents]`, `#[detached]` or `#[escapes]`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[retired(reason = "it moved")]
        Fork,
    }
}

fn main() {}
