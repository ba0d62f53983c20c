//! The answers that the router gave, kept so that a repeat gets the same one.

use std::iter;

use super::Run;
use super::table::{Key, Row, Table};
use crate::routing::event::{Actor, FlattenReason};
use crate::routing::{IdempotencyKey, TaskId, limits};

#[derive(Debug, Clone, Default)]
pub(crate) struct Answers {
    table: Table<Entry>,
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub(crate) label: Label,
    /// Of the event that was answered. A version 1 snapshot has none.
    pub(crate) digest: Option<u32>,
    pub(crate) answer: Answer,
    later: Option<Key<Entry>>,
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

/// A queue of answers that go when their owner goes. It is linked through the entries, which
/// spares each run an allocation.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct AnswerQueue {
    /// The oldest and the latest.
    ends: Option<(Key<Entry>, Key<Entry>)>,
    len: u32,
}

impl Row for Entry {
    type Id = Label;

    fn id(&self) -> &Label {
        &self.label
    }
}

impl Entry {
    pub(crate) fn new(label: Label, digest: Option<u32>, answer: Answer) -> Self {
        Self {
            label,
            digest,
            answer,
            later: None,
        }
    }
}

impl Answers {
    pub(crate) fn table(&self) -> &Table<Entry> {
        &self.table
    }

    pub(crate) fn find(&self, label: &Label) -> Option<&Entry> {
        Some(&self.table[self.table.find(label)?])
    }

    /// Adds an answer whose label is new, and drops what no longer fits in the queue.
    pub(crate) fn keep(&mut self, queue: &mut AnswerQueue, entry: Entry) {
        self.push(queue, entry);
        while queue.len > limits::RECENT_KEYS {
            self.pop(queue);
        }
    }

    /// Like [`keep`](Self::keep), but takes the place of an answer with the same label.
    pub(crate) fn replace(&mut self, queue: &mut AnswerQueue, entry: Entry) {
        match self.table.find(&entry.label) {
            Some(key) => {
                self.table[key] = Entry {
                    later: self.table[key].later,
                    ..entry
                }
            }
            None => self.keep(queue, entry),
        }
    }

    pub(crate) fn push(&mut self, queue: &mut AnswerQueue, entry: Entry) {
        let key = self.table.insert(Entry {
            later: None,
            ..entry
        });
        let oldest = queue.ends.map_or(key, |(oldest, latest)| {
            self.table[latest].later = Some(key);
            oldest
        });
        queue.ends = Some((oldest, key));
        queue.len += 1;
    }

    pub(crate) fn pop(&mut self, queue: &mut AnswerQueue) -> Option<Entry> {
        let (oldest, latest) = queue.ends?;
        let entry = self.table.remove(oldest);
        queue.ends = entry.later.map(|oldest| (oldest, latest));
        queue.len -= 1;
        Some(entry)
    }

    /// Oldest first.
    pub(crate) fn iter(&self, queue: AnswerQueue) -> impl Iterator<Item = &Entry> {
        let oldest = queue.ends.map(|(oldest, _)| &self.table[oldest]);
        iter::successors(oldest, |entry| Some(&self.table[entry.later?]))
    }
}
