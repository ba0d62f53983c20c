//~ lane `Fork` escapes `budget`, but that is neither a power nor a restriction

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub budget: Option<u32>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(budget)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[bound(budget)]
        #[escapes(budget, reason = "it must finish")]
        Fork,
    }
}

fn main() {}
