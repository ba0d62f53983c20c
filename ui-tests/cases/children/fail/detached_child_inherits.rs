//~ lane `Delegate` is detached, so it has no parent to inherit `model` from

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
        #[inherited(model)]
        Delegate,
    }
}

fn main() {}
