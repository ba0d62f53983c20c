//~ is both `narrowed` and `overridable`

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

        #[resume(Parent)]
        #[inherited(model, narrowed = "it asks", overridable = "it chooses")]
        Fork,
    }
}

fn main() {}
