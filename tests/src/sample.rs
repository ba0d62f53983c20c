//! A declaration that uses nearly everything, in another crate than the tests that assemble it.

use std::sync::Arc;

/// A port that says which instance it is.
pub trait Port: Send + Sync {
    /// The instance's label.
    fn label(&self) -> &'static str;
}

/// The simplest port.
pub struct Labelled(pub &'static str);

impl Port for Labelled {
    fn label(&self) -> &'static str {
        self.0
    }
}

/// The sample's lanes.
#[lane_types::lane_matrix(fixtures(feature = "fixtures"))]
pub mod turn {
    use super::{Arc, Labelled, Port};

    /// The sample's slots.
    #[capabilities]
    pub struct TurnCapabilities<'a> {
        /// Pauses the turn
        /// between steps.
        pub gate: Option<&'a dyn Port>,
        /// Checks each tool call.
        #[capability(participation = steering, replaceable)]
        pub hooks: Option<(&'a Labelled, &'a dyn Port)>,
        /// Asks when a hook wants approval.
        #[capability(participation = steering, requires(hooks))]
        pub hook_approvals: Option<&'a dyn Port>,
        /// Tells observers of each step.
        #[capability(participation = observer, sync_only)]
        pub bus: Option<&'a Labelled>,
        /// Ends the turn early.
        #[capability(power, exclusive)]
        pub halt: Option<Arc<dyn Port>>,
    }

    /// The sample's resume handles.
    #[resume]
    pub enum Durability<'a> {
        /// A resume point.
        Own(&'a dyn Port),
        /// A frame for the parent.
        Parent(&'a dyn Port),
        /// The supervisor needs nothing.
        Redispatch,
    }

    const EVENT_STREAM: &str = "observers read the event stream";

    /// The sample's lanes.
    #[lanes(serde)]
    pub enum BuiltinLane {
        /// The turn that a person is typing at.
        #[resume(Own)]
        #[bound(gate)]
        #[conditional(hooks, hook_approvals, when = "the workspace configures hooks")]
        #[declined(bus, reason = EVENT_STREAM)]
        #[deferred(halt, issue = "ENG-12", waiting_on = "a way to say why it halted")]
        Lead,

        /// A child with all that its parent has.
        #[resume(Parent)]
        #[inherited(gate, hooks, hook_approvals, bus)]
        #[declined(halt, reason = "the parent decides when to stop")]
        SubagentFork,

        /// A child with less than its parent has.
        #[resume(Parent, deferred(issue = "ENG-7", waiting_on = "a frame store"))]
        #[inherited(gate)]
        #[inherited(hooks, narrowed = "it may run only the read-only hooks")]
        #[declined(hook_approvals, halt, reason = "nobody is watching it")]
        #[declined(bus, reason = EVENT_STREAM)]
        Scout,

        /// A session over the wire.
        #[lane(name = "serve-v2")]
        #[resume(Own, when = "the client names a session")]
        #[bound(gate, hooks)]
        #[bound(hook_approvals, bus, halt)]
        Serve,

        /// A worker that a supervisor runs again.
        #[resume(Redispatch, when = "the fleet is supervised")]
        #[declined(gate, hooks, hook_approvals, bus, halt, reason = "it only computes")]
        FleetWorker,

        /// It no longer runs.
        #[resume(Redispatch)]
        #[retired(reason = "batch runs moved into a plugin")]
        Batch,
    }
}

/// What a protocol crate holds: lane names, with no dependency on the cells.
pub mod protocol {
    /// The lanes, with serde and `Display` of their own.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum BuiltinLane {
        /// Listed in another order than the matrix has it.
        Worker = 7,
        /// The lead.
        Lead = 3,
        /// Retired.
        Batch = 1,
    }
}

/// A matrix whose witnesses are another crate's tests.
#[lane_types::lane_matrix(witnesses)]
pub mod witnessed {
    /// Its slots.
    #[capabilities]
    pub struct Capabilities {
        /// The most steps.
        #[capability(neutral)]
        pub budget: Option<u32>,
        /// The person's name.
        pub person: Option<&'static str>,
    }

    /// Its lanes.
    #[lanes]
    pub enum Lane {
        /// The lead.
        #[resume(Own)]
        #[bound(budget)]
        #[conditional(person, when = "somebody is signed in")]
        Lead,

        /// Its child.
        #[resume(Parent, deferred(issue = "ENG-7", waiting_on = "a frame store"))]
        #[inherited(person)]
        #[declined(budget, reason = "the parent pays")]
        Fork,
    }
}
