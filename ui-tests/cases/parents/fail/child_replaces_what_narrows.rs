//~ lane `Fork` could widen `tools`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(narrow = Ord::min)]
        pub tools: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(tools)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[inherited(tools, overridable = "a role has its own")]
        Fork,
    }
}

fn main() {}
