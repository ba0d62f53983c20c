//~ lane `Delegate` could lack the restriction `hooks` where its parent `Lead` has it

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[conditional(hooks, when = "the workspace has hooks")]
        Lead,

        #[parents(Lead)]
        #[detached(reason = "a tool starts it on another thread")]
        #[resume(Parent)]
        #[declined(hooks, reason = "it is short")]
        Delegate,
    }
}

fn main() {}
