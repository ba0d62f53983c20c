//~ lane `Delegate` is detached, so its builder cannot check a `max_depth`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Lead, max_depth = 1)]
        #[detached(reason = "a tool starts it on another thread")]
        #[resume(Parent)]
        Delegate,
    }
}

fn main() {}
