//~ lane `Delegate` escapes `model`, but only whether it is held is compared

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
        #[detached(reason = "a tool starts it on another thread")]
        #[resume(Parent)]
        #[bound(model)]
        #[escapes(model, reason = "it chooses")]
        Delegate,
    }
}

fn main() {}
