//~ lane `Fork` lists `Lead` twice in `#[parents]`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Lead, Lead)]
        #[resume(Parent)]
        Fork,
    }
}

fn main() {}
