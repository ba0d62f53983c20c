//! The declarations that the cases of mistakes at a site share.

/// A lane for each posture, with plain slots so that the cases stay short.
#[lane_types::lane_matrix]
#[expect(missing_docs, reason = "the names say it all")]
pub mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
        pub hooks: Option<u8>,
    }

    #[resume]
    pub enum Durability {
        Own(&'static str),
        Parent(&'static str),
    }

    const UNATTENDED: &str = "nobody is there to pause it";

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        #[conditional(hooks, when = "the workspace has hooks")]
        Lead,

        #[detached(reason = "another process starts it")]
        #[resume(Parent)]
        #[declined(gate, reason = UNATTENDED)]
        #[deferred(hooks, issue = "ENG-12", waiting_on = "a sandbox")]
        SubSession,

        #[resume(Parent, deferred(issue = "ENG-7", waiting_on = "a frame store"))]
        #[inherited(gate, hooks)]
        Fork,

        #[resume(Redispatch)]
        #[retired(reason = "batch runs moved into a plugin")]
        Batch,
    }
}

/// What a protocol crate would hold.
pub mod protocol {
    /// Lane names, defined away from their cells.
    #[derive(Clone, Copy)]
    pub enum Lane {
        /// The lead.
        Lead,
        /// A worker.
        Worker,
    }
}
