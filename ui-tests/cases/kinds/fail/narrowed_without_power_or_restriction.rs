//~ lane `Fork` narrows `sandbox`, so that field must be marked `power`, `restriction` or `neutral`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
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

        #[resume(Parent)]
        #[inherited(sandbox, narrowed = "a role may ask for a tighter one")]
        Scout,
    }
}

fn main() {}
