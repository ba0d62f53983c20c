//~ lane `Fork` could lack the restriction `budget` where its parent `Lead` has it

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
        #[declined(budget, reason = "it is short")]
        Fork,
    }
}

fn main() {}
