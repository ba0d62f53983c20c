//! The host's small implementations of the ports.

use std::collections::BTreeMap;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use crate::ports::{
    Approvals, Budget, Bus, Calibration, CompletionGate, Fallback, Gate, Halt, Hooks, Outcomes,
    Requery, Steering, Step, Verdict,
};

/// Turns are paused for as long as someone holds the lock.
#[derive(Default)]
pub(crate) struct PauseLock {
    pub(crate) lock: Mutex<()>,
    /// How many turns are at the gate now.
    pub(crate) waiting: AtomicU64,
}

impl Gate for PauseLock {
    fn wait_while_paused(&self) {
        self.waiting.fetch_add(1, Ordering::SeqCst);
        drop(self.lock.lock());
        self.waiting.fetch_sub(1, Ordering::SeqCst);
    }
}

/// What the person has typed and no turn has taken yet.
#[derive(Default)]
pub(crate) struct Inbox(Mutex<Vec<String>>);

impl Inbox {
    pub(crate) fn send(&self, instruction: &str) {
        self.0.lock().unwrap().push(instruction.into());
    }
}

impl Steering for Inbox {
    fn take_instructions(&self) -> Vec<String> {
        mem::take(&mut self.0.lock().unwrap())
    }
}

/// Forbids `delete`, wants approval for `deploy`, and formats after an `edit`.
pub(crate) struct WorkspaceHooks;

impl Hooks for WorkspaceHooks {
    fn before_tool(&self, tool: &str) -> Verdict {
        match tool {
            "delete" => Verdict::Deny,
            "deploy" => Verdict::Ask,
            _ => Verdict::Allow,
        }
    }

    fn after_tool(&self, tool: &str) -> Option<String> {
        (tool == "edit").then(|| "a hook formatted the file".into())
    }
}

/// The tools that the person says yes to.
pub(crate) struct Approved(pub(crate) &'static [&'static str]);

impl Approvals for Approved {
    fn approves(&self, tool: &str) -> bool {
        self.0.contains(&tool)
    }
}

/// The real count of tokens, as a percentage of the estimate.
pub(crate) struct Percent(pub(crate) u64);

impl Calibration for Percent {
    fn correct(&self, estimated_tokens: u64) -> u64 {
        estimated_tokens * self.0 / 100
    }
}

/// The events that a client has yet to fetch.
#[derive(Default)]
pub(crate) struct Subscription(pub(crate) Mutex<Vec<String>>);

impl Bus for Subscription {
    fn publish(&self, step: &Step) {
        self.0.lock().unwrap().push(step.text.clone());
    }
}

/// How many calls each model answered, less those that it failed.
#[derive(Default)]
pub(crate) struct Scores(pub(crate) Mutex<BTreeMap<String, i64>>);

impl Outcomes for Scores {
    fn record(&self, model: &str, answered: bool) {
        let mut scores = self.0.lock().unwrap();
        *scores.entry(model.into()).or_default() += if answered { 1 } else { -1 };
    }
}

/// The one model to try when another fails.
pub(crate) struct Backup(pub(crate) &'static str);

impl Fallback for Backup {
    fn after(&self, model: &str) -> Option<&str> {
        (model != self.0).then_some(self.0)
    }
}

/// The workspace's notes.
pub(crate) struct Index(pub(crate) &'static [&'static str]);

impl Requery for Index {
    fn fetch(&self, topic: &str) -> String {
        let note = self.0.iter().find(|note| note.contains(topic));
        note.copied().unwrap_or("nothing").into()
    }
}

/// Set, with a reason, to call the pipeline off.
#[derive(Default)]
pub(crate) struct Cancellation(pub(crate) OnceLock<String>);

impl Halt for Cancellation {
    fn reason(&self) -> Option<String> {
        self.0.get().cloned()
    }
}

/// Work is not done while an edit is untested.
pub(crate) struct EditsAreTested;

impl CompletionGate for EditsAreTested {
    fn objection(&self, transcript: &[Step]) -> Option<String> {
        let last = |text| {
            transcript
                .iter()
                .rposition(|step| step.text.starts_with(text))
        };
        (last("ran edit") > last("ran test")).then(|| "the last edit is untested".into())
    }
}

/// The tokens that are left.
pub(crate) struct Tokens(AtomicU64);

impl Tokens {
    pub(crate) fn new(tokens: u64) -> Self {
        Self(tokens.into())
    }
}

impl Budget for Tokens {
    fn spend(&self, tokens: u64) {
        let less = |left: u64| Some(left.saturating_sub(tokens));
        let _ = self
            .0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, less);
    }

    fn is_spent(&self) -> bool {
        self.0.load(Ordering::Relaxed) == 0
    }
}
