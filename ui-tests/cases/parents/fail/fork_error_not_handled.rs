//~ E0599
// Fix: with `#[parents]`, `builder(&parent)` returns a `Result`, so add `?`.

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
        Fork,
    }
}

fn _fork(parent: &turn::Held) -> Result<turn::Assembly, lane_types::ForkError<turn::Lane>> {
    Ok(turn::lanes::Fork::builder(parent).resume_parent().build())
}

fn main() {}
