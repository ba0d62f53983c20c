//! One run, and what makes it a lane.

use std::collections::BTreeSet;
use std::{iter, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::table::Row;
use super::{Key, Participant, Remembered, Space};
use crate::routing::event::{Ask, Autonomy, ContextUsage, Delivery, State};
use crate::routing::{Cost, ParticipantId, RunId, TaskId, Usd};

#[derive(Debug, Clone)]
pub(crate) struct Run {
    pub(crate) id: RunId,
    /// The harness that drives it: for a child, its lead's.
    pub(crate) harness: Key<Participant>,
    /// For a lane, its home.
    pub(crate) space: Key<Space>,
    pub(crate) lane: Option<Lane>,
    pub(crate) progress: Progress,
    /// The lanes that it opened, oldest first.
    pub(crate) opened: Vec<Key<Run>>,
    pub(crate) live_lanes: usize,
    pub(crate) lanes_cost: Usd,
    /// The latest of the answers that are forgotten with this run.
    pub(crate) last_answer: Option<Key<Remembered>>,
}

/// What a run has said of itself.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) goal: String,
    pub(crate) phase: Phase,
    pub(crate) cost: Option<Cost>,
    pub(crate) context: Option<ContextUsage>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Live { paused: bool, asks: BTreeSet<Ask> },
    Completed { summary: String, delivery: Delivery },
    Failed { error: String },
    Cancelled,
}

#[derive(Debug, Clone)]
pub(crate) struct Lane {
    pub(crate) terms: Terms,
    pub(crate) lead: Key<Run>,
    pub(crate) person: Key<Participant>,
    pub(crate) sent_from: Key<Space>,
    /// Never the same as `sent_from`.
    pub(crate) also_linked: Option<Key<Space>>,
}

/// The part of a lane that refers to nothing else.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) id: TaskId,
    pub(crate) label: Option<String>,
    pub(crate) autonomy: Autonomy,
    pub(crate) child: Option<ChildTerms>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ChildTerms {
    pub(crate) id: ParticipantId,
    pub(crate) label: String,
}

impl Row for Run {
    type Id = str;

    fn id(&self) -> &str {
        &self.id
    }
}

impl Run {
    pub(crate) fn new(
        id: RunId,
        harness: Key<Participant>,
        space: Key<Space>,
        lane: Option<Lane>,
        progress: Progress,
    ) -> Self {
        Self {
            id,
            harness,
            space,
            lane,
            progress,
            opened: Vec::new(),
            live_lanes: 0,
            lanes_cost: Usd::ZERO,
            last_answer: None,
        }
    }

    pub(crate) fn lead(&self) -> Option<Key<Run>> {
        self.lane.as_ref().map(|lane| lane.lead)
    }

    pub(crate) fn lane_id(&self) -> Option<&str> {
        Some(&self.lane.as_ref()?.terms.id)
    }

    pub(crate) fn child_id(&self) -> Option<&str> {
        Some(&self.child()?.id)
    }

    pub(crate) fn child(&self) -> Option<&ChildTerms> {
        self.lane.as_ref()?.terms.child.as_ref()
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = Key<Space>> {
        self.lane.iter().flat_map(Lane::links)
    }

    /// Its own space and those that it is linked into, each once.
    pub(crate) fn spaces(&self) -> impl Iterator<Item = Key<Space>> {
        iter::once(self.space).chain(self.links().filter(|&link| link != self.space))
    }

    pub(crate) fn own_cost(&self) -> Cost {
        self.progress.cost.unwrap_or_default()
    }

    pub(crate) fn is_live(&self) -> bool {
        self.state().is_live()
    }

    pub(crate) fn is_owed(&self) -> bool {
        self.lane.is_some() && self.delivery() == Delivery::QueuedToLead
    }

    pub(crate) fn state(&self) -> State {
        match &self.progress.phase {
            Phase::Live { paused, asks } if *paused || !asks.is_empty() => State::Waiting,
            Phase::Live { .. } => State::Running,
            Phase::Completed { .. } => State::Completed,
            Phase::Failed { .. } => State::Failed,
            Phase::Cancelled => State::Cancelled,
        }
    }

    pub(crate) fn delivery(&self) -> Delivery {
        match self.progress.phase {
            Phase::Live { .. } => Delivery::Pending,
            Phase::Completed { delivery, .. } => delivery,
            Phase::Failed { .. } | Phase::Cancelled => Delivery::Failed,
        }
    }

    pub(crate) fn summary(&self) -> Option<&str> {
        match &self.progress.phase {
            Phase::Completed { summary: text, .. } | Phase::Failed { error: text } => Some(text),
            Phase::Live { .. } | Phase::Cancelled => None,
        }
    }
}

impl Progress {
    pub(crate) fn new(goal: String) -> Self {
        Self {
            goal,
            phase: Phase::Live {
                paused: false,
                asks: BTreeSet::new(),
            },
            cost: None,
            context: None,
        }
    }
}

impl Lane {
    pub(crate) fn links(&self) -> impl Iterator<Item = Key<Space>> + use<> {
        iter::once(self.sent_from).chain(self.also_linked)
    }
}
