//~ `model` on lane `Delegate` uses `parent`, but a detached lane's builder takes no parent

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
        #[fixed(model = parent.model, reason = "it is the same")]
        Delegate,
    }
}

fn main() {}
