//~ lane `Fork` escapes an unknown capability `budgte`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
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
        #[escapes(budgte, reason = "it must finish")]
        Fork,
    }
}

fn main() {}
