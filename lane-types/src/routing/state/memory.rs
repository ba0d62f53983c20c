//! The answers that the router gave, kept so that a repeat gets the same one.

use std::collections::VecDeque;
use std::{iter, vec::Vec};

use serde::{Deserialize, Serialize};

use super::table::{Key, Row, Table};
use super::{Run, Runs};
use crate::routing::event::{Actor, FlattenReason};
use crate::routing::{IdempotencyKey, TaskId, limits};

#[derive(Debug, Clone, Default)]
pub(crate) struct Memory {
    answers: Table<Remembered>,
    lasting: Vec<Key<Remembered>>,
    recent: VecDeque<Key<Remembered>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Remembered {
    pub(crate) memo: Memo,
    pub(crate) answer: Answer,
    /// Chains one run's answers, which spares each run an allocation.
    earlier: Option<Key<Remembered>>,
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
    /// For good, like the one participant or space that the event added.
    Lasting,
    /// Until enough later ones push it out, since such events can come without end.
    Recent,
}

impl Row for Remembered {
    type Id = Memo;

    fn id(&self) -> &Memo {
        &self.memo
    }
}

impl Memory {
    pub(crate) fn recall(&self, memo: &Memo) -> Option<Answer> {
        Some(self.answers[self.answers.find(memo)?].answer)
    }

    /// The caller has seen that `memo` is new.
    pub(crate) fn remember(&mut self, memo: Memo, answer: Answer, keep: Keep, runs: &mut Runs) {
        let key = self.answers.insert(Remembered {
            memo,
            answer,
            earlier: None,
        });
        match keep {
            Keep::WithRun(run) => self.answers[key].earlier = runs[run].last_answer.replace(key),
            Keep::Lasting => self.lasting.push(key),
            Keep::Recent => self.recent.push_back(key),
        }
        if self.recent.len() > limits::RECENT_KEYS
            && let Some(oldest) = self.recent.pop_front()
        {
            self.answers.remove(oldest);
        }
    }

    pub(crate) fn forget(&mut self, run: &Run) {
        let mut next = run.last_answer;
        while let Some(key) = next {
            next = self.answers.remove(key).earlier;
        }
    }

    /// Oldest first.
    pub(crate) fn kept_with(&self, run: &Run) -> impl Iterator<Item = &Remembered> {
        let latest_first = iter::successors(run.last_answer, |&key| self.answers[key].earlier);
        let keys: Vec<_> = latest_first.collect();
        keys.into_iter().rev().map(|key| &self.answers[key])
    }

    pub(crate) fn lasting(&self) -> impl Iterator<Item = &Memo> {
        self.lasting.iter().map(|&key| &self.answers[key].memo)
    }

    pub(crate) fn recent(&self) -> impl Iterator<Item = &Memo> {
        self.recent.iter().map(|&key| &self.answers[key].memo)
    }
}
