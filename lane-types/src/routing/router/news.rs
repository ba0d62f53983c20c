//! The events that tell a run's harness to stop or go on, and a lane's linked spaces how it stands.

use super::Router;
use crate::routing::event::{Actor, Body, Event, Notice};
use crate::routing::state::{Key, Run, Space};

impl Router {
    /// It goes to the run's own space, because its harness may not be where the brake was sent.
    pub(super) fn tell_harness(&self, run: Key<Run>, body: Body, out: &mut Vec<Event>) {
        out.push(self.emit(self.runs[run].space, run, body));
    }

    /// A run that no one routed has no linked spaces, so nothing goes out for it.
    pub(super) fn announce(&self, key: Key<Run>, out: &mut Vec<Event>) {
        let Some(lane) = &self.runs[key].lane else {
            return;
        };
        for space in lane.links() {
            if self.directory[space].is_closed() {
                continue;
            }
            let news = Notice::LaneUpdated(self.lane_at(key).news());
            out.push(self.emit(space, lane.lead, Body::Notice(news)));
        }
    }

    /// Announces each lane above a run, nearest first.
    pub(super) fn announce_above(&self, mut key: Key<Run>, out: &mut Vec<Event>) {
        while let Some(lead) = self.runs[key].lead() {
            self.announce(lead, out);
            key = lead;
        }
    }

    pub(super) fn emit(&self, space: Key<Space>, run: Key<Run>, body: Body) -> Event {
        Event::new(Actor::router(), body)
            .in_space(self.directory[space].info.id.clone())
            .on_run(self.runs[run].id.clone())
    }
}
