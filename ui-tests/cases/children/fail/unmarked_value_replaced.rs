//~ lane `Fork` could replace `model` with more than its parent `Lead` has

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        pub model: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(model)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[fixed(model = 1, reason = "it is cheap")]
        Fork,
    }
}

fn main() {}
