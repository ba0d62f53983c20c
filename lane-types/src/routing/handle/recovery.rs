//! Gives a harness its handles back after a restart.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::envelope::Envelope;
use super::{Ended, Heard, Lane, Live, Run};
use crate::routing::event::{ActorKind, LaneUpdate};
use crate::routing::{Router, RunId};

/// One harness's runs and lanes as they stand, from [`Router::handles`]. It is plain data, so the
/// host can send it to the harness. Each list is oldest first.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Handles {
    live: Vec<Envelope>,
    ended: Vec<Envelope>,
    lanes: Vec<LedLane>,
    #[serde(default)]
    paused: BTreeSet<RunId>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct LedLane {
    lead: Envelope,
    run_id: RunId,
    news: LaneUpdate,
}

impl Router {
    /// What a harness needs to carry on after it, or the host, has restarted.
    ///
    /// A run that the harness has not yet taken up is left out, so that it is not begun twice.
    /// [`unstarted`](Self::unstarted) has its request.
    pub fn handles(&self, harness_id: &str) -> Handles {
        let mut handles = Handles::default();
        let harness = self.directory.find(ActorKind::Harness, harness_id);
        let Some(harness) = harness else {
            return handles;
        };
        for &key in &self.directory[harness].runs {
            let run = self.run_at(key);
            let envelope = Envelope {
                harness: run.harness().clone(),
                space_id: run.space().clone(),
                run_id: run.id().clone(),
            };
            for lane in run.lanes() {
                handles.lanes.push(LedLane {
                    lead: envelope.clone(),
                    run_id: lane.run().id().clone(),
                    news: lane.news(),
                });
            }
            if run.paused_by().is_some() {
                handles.paused.insert(run.id().clone());
            }
            if !run.state().is_live() {
                handles.ended.push(envelope);
            } else if !self.runs[key].is_unstarted() {
                handles.live.push(envelope);
            }
        }
        handles
    }
}

impl Handles {
    /// The runs that the harness has started and that have not ended.
    pub fn live_runs(&self) -> impl Iterator<Item = Run<Live>> {
        self.live.iter().cloned().map(Run::new)
    }

    /// Whether a pause holds this run, even one that the harness has not started. Rely on this after a
    /// restart, since a `run.pause` or a `run.resume` may have been lost.
    pub fn is_paused(&self, run_id: &RunId) -> bool {
        self.paused.contains(run_id)
    }

    /// The runs that have ended and have not been forgotten.
    pub fn ended_runs(&self) -> impl Iterator<Item = Run<Ended>> {
        self.ended.iter().cloned().map(Run::new)
    }

    /// The lanes that the harness leads, each in the state that its latest news gives.
    pub fn lanes(&self) -> impl Iterator<Item = Heard<Live>> {
        self.lanes.iter().map(|LedLane { lead, run_id, news }| {
            Lane::new(lead.clone(), news.lane_id.clone(), run_id.clone()).with_news(news)
        })
    }
}
