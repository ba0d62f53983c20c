//! The answers that the router gave, kept so that a repeat gets the same one.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::Run;
use super::table::{Key, remove_and_shrink};
use crate::routing::event::{Actor, FlattenReason};
use crate::routing::{IdempotencyKey, TaskId, limits};

#[derive(Debug, Clone, Default)]
pub(crate) struct Answers {
    by_label: HashMap<Label, Entry>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    /// The digest of the event that was answered. A version 1 snapshot has none.
    pub(crate) digest: Option<u32>,
    pub(crate) answer: Answer,
}

/// What an answer is found by.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Label {
    Key(Actor, IdempotencyKey),
    /// A task that was flattened, and the run that sent it. One that opened is found by its lane.
    Task(Key<Run>, TaskId),
    /// The event that began a run which has been forgotten. The digest is part of this label, so
    /// that the key is free for any other event.
    Forgotten(Actor, IdempotencyKey, u32),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Answer {
    Accepted,
    /// Accepted, and it began a run that no one routed.
    Started,
    Opened(Key<Run>),
    Flattened(FlattenReason),
}

/// The labels of the answers that go when their owner goes, oldest first.
pub(crate) type AnswerQueue = VecDeque<Label>;

impl Answers {
    pub(crate) fn find(&self, label: &Label) -> Option<Entry> {
        self.by_label.get(label).copied()
    }

    /// Adds an answer, and drops the oldest if the queue is then too long. An answer whose label is
    /// known takes the place of the earlier one.
    pub(crate) fn keep(&mut self, queue: &mut AnswerQueue, label: Label, entry: Entry) {
        self.push(queue, label, entry);
        while queue.len() > limits::RECENT_KEYS {
            self.pop(queue);
        }
    }

    /// Like [`keep`](Self::keep), but drops nothing.
    pub(crate) fn push(&mut self, queue: &mut AnswerQueue, label: Label, entry: Entry) {
        if self.by_label.insert(label.clone(), entry).is_none() {
            queue.push_back(label);
        }
    }

    /// Removes the queue's oldest answer.
    pub(crate) fn pop(&mut self, queue: &mut AnswerQueue) -> Option<(Label, Entry)> {
        let label = queue.pop_front()?;
        let entry = remove_and_shrink(&mut self.by_label, &label);
        Some((label, entry.expect("each label in a queue has an answer")))
    }

    /// Oldest first.
    pub(crate) fn iter<'a>(
        &'a self,
        queue: &'a AnswerQueue,
    ) -> impl Iterator<Item = (&'a Label, Entry)> {
        queue.iter().map(|label| (label, self.by_label[label]))
    }
}
