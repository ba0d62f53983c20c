//~ lane `Fork` could lack the restriction `sandbox`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction, exclusive, narrow = Ord::min)]
        pub sandbox: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(sandbox)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[deferred(sandbox, waiting_on = "time")]
        Fork,
    }
}

fn main() {}
