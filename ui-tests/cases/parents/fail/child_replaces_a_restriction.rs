//~ lane `Fork` sets its own `budget`, and so could loosen the restriction that its parent `Lead` has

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
        Fork,
    }
}

fn main() {}
