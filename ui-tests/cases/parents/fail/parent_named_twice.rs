//~ lane `Fork` names `Lead` as a parent, which it has named already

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
