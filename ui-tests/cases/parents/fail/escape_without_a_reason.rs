//~ `#[escapes(budget)]` on lane `Fork` has no `reason`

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
        #[escapes(budget)]
        Fork,
    }
}

fn main() {}
