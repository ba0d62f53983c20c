//! What the turn loop can be given: a trait or a small type for each capability.

use serde::{Deserialize, Serialize};

/// What one step added to the transcript.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Step {
    /// What the model was told mid-turn, just before it chose this step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) heard: Vec<String>,
    /// What happened.
    pub(crate) text: String,
    pub(crate) tokens: u64,
}

pub(crate) trait Gate {
    /// Returns once the turn may go on.
    fn wait_while_paused(&self);
}

pub(crate) trait Steering {
    /// Takes the instructions given since the last call.
    fn take_instructions(&self) -> Vec<String>;
}

pub(crate) trait Hooks {
    fn before_tool(&self, tool: &str) -> Verdict;

    /// A remark to add to the tool's result.
    fn after_tool(&self, tool: &str) -> Option<String>;
}

/// What a hook makes of a tool call.
#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Allow,
    Ask,
    Deny,
}

pub(crate) trait Approvals {
    fn approves(&self, tool: &str) -> bool;
}

pub(crate) trait Calibration {
    fn correct(&self, estimated_tokens: u64) -> u64;
}

pub(crate) trait Bus {
    fn publish(&self, step: &Step);
}

pub(crate) trait Outcomes {
    fn record(&self, model: &str, answered: bool);
}

pub(crate) trait Fallback {
    /// The model to try now that this one has failed.
    fn after(&self, model: &str) -> Option<&str>;
}

pub(crate) trait Requery {
    fn fetch(&self, topic: &str) -> String;
}

pub(crate) trait Halt {
    /// Why the turn must end now, if it must.
    fn reason(&self) -> Option<String>;
}

pub(crate) trait CompletionGate {
    /// Why the work is not done, if it is not.
    fn objection(&self, transcript: &[Step]) -> Option<String>;
}

pub(crate) trait Budget {
    fn spend(&self, tokens: u64);

    fn is_spent(&self) -> bool;
}

/// Whether a tool call that reaches beyond the workspace asks the person first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Approval {
    Ask,
    Never,
}

/// Which tools may run. The tighter comes first, so `min` narrows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sandbox {
    ReadOnly,
    Workspace,
}

impl Sandbox {
    pub(crate) fn allows(self, tool: &str) -> bool {
        match self {
            Self::ReadOnly => matches!(tool, "read" | "test"),
            Self::Workspace => tool != "install",
        }
    }
}
