//~ lane `Delegate` could lack the restriction `hooks` where its parent `Lead` has it, since their `when` texts differ

#[lane_types::lane_matrix]
mod turn {
    #[context]
    pub type Context = Option<u8>;

    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[conditional(hooks = context, when = "the workspace has hooks")]
        Lead,

        #[parents(Lead)]
        #[detached(reason = "a tool starts it on another thread")]
        #[resume(Parent)]
        #[conditional(hooks = context, when = "hooks are set up")]
        Delegate,
    }
}

fn main() {}
