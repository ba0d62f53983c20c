//! One run, and what makes it a lane.

use std::collections::BTreeSet;
use std::iter;

use serde::{Deserialize, Serialize};

use super::table::Row;
use super::{AnswerQueue, Key, Participant, Space};
use crate::routing::event::{Ask, Autonomy, ContextUsage, Delivery};
use crate::routing::{Cost, ParticipantId, RunId, TaskId, Usd};

#[derive(Debug, Clone)]
pub(crate) struct Run {
    pub(crate) id: RunId,
    /// The harness that drives it: for a child, its lead's.
    pub(crate) harness: Key<Participant>,
    /// For a lane, its home.
    pub(crate) space: Key<Space>,
    pub(crate) lane: Option<Lane>,
    pub(crate) goal: Box<str>,
    pub(crate) phase: Phase,
    /// Whether its pause holds the lanes below it. That outlasts its own ending.
    pub(crate) pauses_lanes: bool,
    pub(crate) cost: Option<Cost>,
    pub(crate) context: Option<ContextUsage>,
    /// The lanes that it opened.
    pub(crate) opened: BTreeSet<Key<Run>>,
    /// How many of those are live.
    pub(crate) live_lanes: u32,
    /// How many lanes are live on all the levels below it.
    pub(crate) live_below: u32,
    /// Its own open asks, and those below it.
    pub(crate) open_asks: usize,
    /// The cost of every lane below it, forgotten or not.
    pub(crate) lanes_cost: Usd,
    pub(crate) answers: AnswerQueue,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Live {
        /// Whether a pause names this run. One further up holds it without setting this.
        paused: bool,
        asks: BTreeSet<Ask>,
    },
    Completed {
        summary: String,
        delivery: Delivery,
    },
    Failed {
        error: String,
    },
    Cancelled,
}

/// What the pause on one run holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Pause {
    Lifted,
    WithLanes,
    /// As stored by a release whose pauses told no lane to stop.
    RunOnly,
}

#[derive(Debug, Clone)]
pub(crate) struct Lane {
    pub(crate) info: LaneInfo,
    pub(crate) lead: Key<Run>,
    pub(crate) person: Key<Participant>,
    pub(crate) sent_from: Key<Space>,
    /// Never the same as `sent_from`.
    pub(crate) also_linked: Option<Key<Space>>,
    /// The digest of its task. A lane from a version 1 snapshot has none, and no `passed_on` either.
    pub(crate) digest: Option<u32>,
    /// [`Task::passed_on`](crate::routing::event::Task::passed_on), until the lane ends.
    pub(crate) passed_on: Option<Box<str>>,
    /// Whether its harness has sent anything on its run.
    pub(crate) started: bool,
}

/// The part of a lane that refers to nothing else.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct LaneInfo {
    pub(crate) id: TaskId,
    pub(crate) label: Option<String>,
    pub(crate) autonomy: Autonomy,
    pub(crate) child: Option<ChildInfo>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ChildInfo {
    pub(crate) id: ParticipantId,
    pub(crate) label: String,
}

impl Row for Run {
    type Id = RunId;

    fn id(&self) -> &RunId {
        &self.id
    }
}

impl Run {
    pub(crate) fn new(
        id: RunId,
        harness: Key<Participant>,
        space: Key<Space>,
        lane: Option<Lane>,
        goal: &str,
    ) -> Self {
        Self {
            id,
            harness,
            space,
            lane,
            goal: goal.into(),
            phase: Phase::Live {
                paused: false,
                asks: BTreeSet::new(),
            },
            pauses_lanes: false,
            cost: None,
            context: None,
            opened: BTreeSet::new(),
            live_lanes: 0,
            live_below: 0,
            open_asks: 0,
            lanes_cost: Usd::ZERO,
            answers: AnswerQueue::default(),
        }
    }

    pub(crate) fn lead(&self) -> Option<Key<Run>> {
        self.lane.as_ref().map(|lane| lane.lead)
    }

    pub(crate) fn child_id(&self) -> Option<&str> {
        Some(&self.child()?.id)
    }

    pub(crate) fn child(&self) -> Option<&ChildInfo> {
        self.lane.as_ref()?.info.child.as_ref()
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = Key<Space>> {
        self.lane.iter().flat_map(Lane::links)
    }

    /// Its own space and those that it is linked into, each once.
    pub(crate) fn spaces(&self) -> impl Iterator<Item = Key<Space>> {
        iter::once(self.space).chain(self.links().filter(|&link| link != self.space))
    }

    pub(crate) fn own_cost(&self) -> Cost {
        self.cost.unwrap_or_default()
    }

    pub(crate) fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Live { .. })
    }

    /// Whether it is live, or a lane below it is.
    pub(crate) fn has_live_work(&self) -> bool {
        self.is_live() || self.live_below > 0
    }

    pub(crate) fn set_pause(&mut self, pause: Pause) {
        if let Phase::Live { paused, .. } = &mut self.phase {
            *paused = pause != Pause::Lifted;
        }
        self.pauses_lanes = pause == Pause::WithLanes;
    }

    /// Whether it is a live lane that its harness has yet to take up.
    pub(crate) fn is_unstarted(&self) -> bool {
        self.is_live() && self.lane.as_ref().is_some_and(|lane| !lane.started)
    }

    /// Its own open asks.
    pub(crate) fn asks(&self) -> &BTreeSet<Ask> {
        match &self.phase {
            Phase::Live { asks, .. } => asks,
            _ => const { &BTreeSet::new() },
        }
    }

    /// Whether it is a lane whose lead has yet to deliver its result.
    pub(crate) fn is_owed(&self) -> bool {
        self.lane.is_some() && self.delivery() == Delivery::QueuedToLead
    }

    pub(crate) fn delivery(&self) -> Delivery {
        match self.phase {
            Phase::Live { .. } => Delivery::Pending,
            Phase::Completed { delivery, .. } => delivery,
            Phase::Failed { .. } | Phase::Cancelled => Delivery::Failed,
        }
    }

    pub(crate) fn summary(&self) -> Option<&str> {
        match &self.phase {
            Phase::Completed { summary: text, .. } | Phase::Failed { error: text } => Some(text),
            Phase::Live { .. } | Phase::Cancelled => None,
        }
    }
}

impl Lane {
    pub(crate) fn links(&self) -> impl Iterator<Item = Key<Space>> + use<> {
        iter::once(self.sent_from).chain(self.also_linked)
    }
}
