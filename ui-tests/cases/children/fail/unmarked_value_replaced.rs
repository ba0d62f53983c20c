//~ lane `Fork` sets its own `model`, and so could do more than its parent `Lead` can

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
