//! Fixtures for the plugins part.

use std::fmt::Write;

/// A small engine with a chain of requirements, a retired lane and no handle for `redispatch`.
#[lane_types::lane_matrix]
pub mod turn {
    /// Its slots.
    #[capabilities]
    pub struct TurnCapabilities<'a> {
        /// An owned value, so that a test can see it dropped.
        #[capability(power)]
        pub gate: Option<std::rc::Rc<()>>,
        /// Takes instructions.
        #[capability(participation = steering)]
        pub steering: Option<&'a str>,
        /// Comes before what it requires, so one pass over the columns cannot settle it.
        #[capability(participation = observer, requires(hook_approvals))]
        pub approval_log: Option<&'a str>,
        /// Runs checks.
        #[capability(participation = steering)]
        pub hooks: Option<&'a str>,
        /// Asks for approval.
        #[capability(participation = steering, requires(hooks))]
        pub hook_approvals: Option<&'a str>,
        /// Tells observers.
        #[capability(participation = observer, sync_only)]
        pub bus: Option<&'a str>,
    }

    /// Its resume handles.
    #[resume]
    pub enum Durability<'a> {
        /// Checkpoints.
        Own(&'a str),
        /// Frames.
        Parent(&'a str),
    }

    /// Its lanes.
    #[lanes]
    pub enum BuiltinLane {
        /// Holds everything.
        #[resume(Own)]
        #[bound(gate, steering, approval_log, hooks, hook_approvals, bus)]
        Lead,
        /// Inherits everything.
        #[resume(Parent)]
        #[inherited(gate, steering, approval_log, hooks, hook_approvals, bus)]
        SubagentFork,
        /// Keeps its name reserved.
        #[resume(Own)]
        #[retired(reason = "batch runs moved into a plugin")]
        Batch,
    }
}

/// A valid manifest of `count` lanes, in no order, that request different things.
pub fn manifest_of(count: usize) -> String {
    const BODIES: [&str; 4] = [
        "resume = \"parent\"\ncapabilities = [\"bus\", \"steering\"]\ndeclined = [\"gate\"]\nblocking = false",
        "resume = \"own\"\ncapabilities = [\"gate\", \"hooks\", \"hook_approvals\", \"steering\"]\ndeclined = [\"bus\"]",
        "resume = \"parent\"\ncapabilities = [\"hooks\"]",
        "resume = \"own\"\ncapabilities = [\"bus\", \"gate\", \"hooks\"]\ndeclined = [\"steering\", \"hook_approvals\"]\nblocking = false",
    ];
    (0..count).fold(String::new(), |mut text, lane| {
        let (id, body) = (lane_id(lane), BODIES[lane % BODIES.len()]);
        writeln!(text, "[lanes.custom.\"{id}\"]\n{body}\n").unwrap();
        text
    })
}

/// The id of a lane of [`manifest_of`].
pub fn lane_id(lane: usize) -> String {
    format!("acme.task-{}", lane * 7919 % 100_003)
}
