//~ lane `Fork` narrows `sandbox`, which has no `narrow`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
        pub sandbox: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(sandbox)]
        Lead,

        #[resume(Parent)]
        #[inherited(sandbox, narrowed = "a role may ask for a tighter one")]
        Fork,
    }
}

fn main() {}
