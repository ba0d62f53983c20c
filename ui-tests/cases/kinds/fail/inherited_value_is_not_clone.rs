//~ lane `Fork` inherits `tools`, whose type is not `Clone`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub tools: Tools,
    }

    pub struct Tools;

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(tools)]
        Lead,

        #[resume(Parent)]
        #[inherited(tools)]
        Fork,
    }
}

fn main() {}
