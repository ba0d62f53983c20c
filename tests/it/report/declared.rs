//! One engine's declaration, before and after a pull request that changes much of it.

#![allow(dead_code, reason = "the reports need only `MATRIX`")]

#[lane_types::lane_matrix]
pub(super) mod before {
    #[capabilities]
    pub(crate) struct Slots {
        /// Pauses the turn
        /// between steps.
        ///
        /// It opens on:
        /// - a key press
        /// - a `resume` call
        #[capability(power)]
        gate: Option<()>,
        #[capability(participation = steering, replaceable, requires(gate))]
        hooks: Option<()>,
        #[capability(participation = observer, sync_only)]
        bus: Option<()>,
        #[capability(power, exclusive)]
        halt: Option<()>,
    }

    #[lanes]
    pub(crate) enum Lanes {
        /// The turn that a person is typing at.
        #[resume(Own, when = "the session has a name")]
        #[bound(gate)]
        #[conditional(hooks, when = "the workspace has hooks")]
        #[declined(bus, reason = "observers read the stream")]
        #[deferred(halt, issue = "ENG-12", waiting_on = "a way to say why")]
        Lead,

        #[resume(Parent, deferred(issue = "#7", waiting_on = "a frame store"))]
        #[inherited(gate, bus)]
        #[inherited(hooks, narrowed = "only the read-only hooks")]
        #[deferred(halt, issue = "ENG-12", waiting_on = "the lead's halt")]
        Fork,

        #[resume(Redispatch)]
        #[bound(gate, hooks)]
        #[declined(bus, halt, reason = "nobody is watching")]
        FleetWorker,

        #[resume(Redispatch)]
        #[retired(reason = "it moved into a plugin")]
        Batch,
    }
}

#[lane_types::lane_matrix]
pub(super) mod after {
    #[capabilities]
    pub(crate) struct Slots {
        /// Holds the turn.
        #[capability(power)]
        gate: Option<()>,
        #[capability(power)]
        hooks: Option<()>,
        #[capability(power, exclusive)]
        halt: Option<()>,
        #[capability(restriction)]
        budget: Option<()>,
    }

    #[lanes]
    pub(crate) enum Lanes {
        #[resume(Own, deferred(issue = "ENG-40", waiting_on = "the new store"))]
        #[conditional(gate, when = "a person is there")]
        #[conditional(hooks, when = "hooks are configured")]
        #[bound(halt, budget)]
        Lead,

        #[detached(reason = "a supervisor starts it")]
        #[resume(Parent)]
        #[declined(gate, reason = "it cannot be paused")]
        #[bound(hooks)]
        #[deferred(halt, budget, issue = "ENG-41", waiting_on = "a supervisor")]
        FleetWorker,

        #[resume(Parent)]
        #[retired(reason = "workers replaced it")]
        Fork,

        #[resume(Own)]
        #[bound(gate, hooks, halt)]
        #[declined(budget, reason = "the client pays")]
        Serve,
    }
}
