//~ lane `Fork` narrows `tools`, which has no `narrow`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub tools: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(tools)]
        Lead,

        #[resume(Parent)]
        #[inherited(tools, narrowed = "a role may ask for a tighter one")]
        Fork,
    }
}

fn main() {}
