//~ lane `Delegate` needs no escape for `model`: this cell passes the comparison with its parent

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
