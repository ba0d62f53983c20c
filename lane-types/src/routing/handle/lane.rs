//! A lane as its lead holds it.

use super::envelope::Envelope;
use super::{Cancelling, Completed, Live, Settled};
use crate::routing::event::{Body, Delivery, Event, LaneUpdate, Notice};
use crate::routing::{RunId, TaskId, limits};

/// A lane that this harness leads.
#[derive(Debug)]
#[must_use = "a lane's result is owed to the person until its lead delivers it"]
pub struct Lane<State> {
    lead: Envelope,
    id: TaskId,
    run_id: RunId,
    state: State,
}

/// A lane after one more event.
#[derive(Debug)]
#[must_use = "the lane is in here"]
pub enum Heard<State> {
    /// The event does not say that the lane has ended.
    Unchanged(Lane<State>),
    /// It completed, and the lead owes its result to the person.
    Completed(Lane<Completed>),
    /// It failed, was cancelled, or has been delivered.
    Settled(Lane<Settled>),
}

impl<State> Lane<State> {
    /// The lane's id.
    pub fn id(&self) -> &TaskId {
        &self.id
    }

    /// The id of the specialist's run.
    pub fn run_id(&self) -> &RunId {
        &self.run_id
    }

    /// The id of the run that sent the task.
    pub fn lead_run_id(&self) -> &RunId {
        &self.lead.run_id
    }

    fn with<Next>(self, state: Next) -> Lane<Next> {
        Lane {
            lead: self.lead,
            id: self.id,
            run_id: self.run_id,
            state,
        }
    }

    fn after(self, event: &Event) -> Heard<State> {
        // Another run may have the same task id once this lane has been forgotten.
        let is_for_lead = event
            .run_id
            .as_ref()
            .is_none_or(|id| *id == self.lead.run_id);
        match event.notice() {
            Some(Notice::LaneUpdated(news)) if is_for_lead && news.lane_id == self.id => {
                self.with_news(news)
            }
            _ => Heard::Unchanged(self),
        }
    }

    pub(super) fn with_news(self, news: &LaneUpdate) -> Heard<State> {
        match news.delivery {
            Delivery::Pending => Heard::Unchanged(self),
            Delivery::QueuedToLead => Heard::Completed(self.with(Completed {
                summary: news.summary.clone().unwrap_or_default(),
            })),
            Delivery::Direct | Delivery::Delivered | Delivery::Failed => {
                Heard::Settled(self.with(Settled { news: news.clone() }))
            }
        }
    }
}

impl Lane<Live> {
    pub(super) fn new(lead: Envelope, id: TaskId, run_id: RunId) -> Self {
        Self {
            lead,
            id,
            run_id,
            state: Live(()),
        }
    }

    /// Shows the handle an event. You may pass every event: only the router's news of this lane's ending
    /// changes the handle.
    pub fn hear(self, event: &Event) -> Heard<Live> {
        self.after(event)
    }

    /// Cancels the lane and all below it. Keep listening: if the lane completed first, its result
    /// is still owed, and the cancel stops only the lanes that it left running.
    pub fn cancel(self, reason: Option<String>) -> (Lane<Cancelling>, Event) {
        let reason = reason.map(|reason| limits::cut(&reason));
        let cancel = self.lead.event(Body::RunCancel { reason });
        let cancel = cancel.on_run(self.run_id.clone());
        (self.with(Cancelling(())), cancel)
    }
}

impl Lane<Cancelling> {
    /// Shows the handle an event. The router's news says whether the lane was cancelled or had already
    /// ended in another way.
    pub fn hear(self, event: &Event) -> Heard<Cancelling> {
        self.after(event)
    }
}

impl Lane<Completed> {
    /// The result to pass on.
    pub fn summary(&self) -> &str {
        &self.state.summary
    }

    /// Says that the person has the result.
    pub fn delivered(self) -> Event {
        self.lead.event(Body::LaneDelivered { lane_id: self.id })
    }

    /// Says that the result could not be passed on.
    pub fn delivery_failed(self) -> Event {
        self.lead
            .event(Body::LaneDeliveryFailed { lane_id: self.id })
    }
}

impl Lane<Settled> {
    /// The news that settled it: its state, delivery, summary and costs.
    pub fn news(&self) -> &LaneUpdate {
        &self.state.news
    }
}
