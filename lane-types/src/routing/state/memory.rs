//! The answers that the router gave, kept so that a repeat gets the same one.

use std::collections::VecDeque;
use std::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{HashMap, Key, Run, Runs};
use crate::routing::event::{Actor, FlattenReason};
use crate::routing::{IdempotencyKey, TaskId};

/// Keeping the key of every `run.forget` would leak what forgetting is there to free.
const RECENT_FORGETS: usize = 1024;

#[derive(Debug, Clone, Default)]
pub(crate) struct Memory {
    answers: HashMap<Memo, Answer>,
    pub(crate) lasting: Vec<Memo>,
    pub(crate) recent: VecDeque<Memo>,
}

/// What makes two events the same.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Memo {
    pub(crate) actor: Actor,
    pub(crate) token: Token,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Token {
    Key(IdempotencyKey),
    /// A task that was flattened. One that opened is recognised by its lane.
    Task(TaskId),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Answer {
    Accepted,
    Opened(Key<Run>),
    Flattened(FlattenReason),
}

/// How long an answer is kept.
#[derive(Clone, Copy)]
pub(crate) enum Keep {
    WithRun(Key<Run>),
    Lasting,
    Recent,
}

impl Memory {
    pub(crate) fn recall(&self, memo: &Memo) -> Option<Answer> {
        self.answers.get(memo).copied()
    }

    /// The caller has seen that `memo` is new.
    pub(crate) fn remember(&mut self, memo: Memo, answer: Answer, keep: Keep, runs: &mut Runs) {
        self.answers.insert(memo.clone(), answer);
        match keep {
            Keep::WithRun(run) => runs[run].memos.push(memo),
            Keep::Lasting => self.lasting.push(memo),
            Keep::Recent => self.recent.push_back(memo),
        }
        if self.recent.len() > RECENT_FORGETS
            && let Some(oldest) = self.recent.pop_front()
        {
            self.forget(&oldest);
        }
    }

    pub(crate) fn forget(&mut self, memo: &Memo) {
        self.answers.remove(memo);
    }
}
