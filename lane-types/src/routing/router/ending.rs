//! The last of a run: its ending, the delivery of its result, and forgetting it.

use super::Router;
use crate::routing::event::{Body, Delivery, Event};
use crate::routing::state::{Answer, Entry, Key, Label, Phase, Run};

impl Router {
    pub(super) fn end(&mut self, run: Key<Run>, ending: Phase, out: &mut Vec<Event>) {
        let closes_asks = !self.runs[run].asks().is_empty();
        self.runs.end(run, ending);
        self.announce(run, out);
        if closes_asks {
            self.announce_above(run, out);
        }
    }

    /// Fails a run whose harness does not know yet.
    pub(super) fn fail_and_tell(&mut self, run: Key<Run>, error: String, out: &mut Vec<Event>) {
        let failed = Body::RunFailed {
            error: error.clone(),
            cost: None,
        };
        self.tell_harness(run, failed, out);
        self.end(run, Phase::Failed { error }, out);
    }

    pub(super) fn deliver(&mut self, lane: Key<Run>, result: Delivery, out: &mut Vec<Event>) {
        if let Phase::Completed { delivery, .. } = &mut self.runs[lane].phase {
            *delivery = result;
        }
        self.announce(lane, out);
    }

    pub(super) fn forget(&mut self, leads_first: &[Key<Run>]) {
        for &key in leads_first.iter().rev() {
            let mut run = self.runs.remove(key, &mut self.directory);
            while let Some((label, entry)) = self.answers.pop(&mut run.answers) {
                let began_the_run = matches!(entry.answer, Answer::Started | Answer::Opened(_));
                if began_the_run
                    && let Label::Key(actor, key) = label
                    && let Some(digest) = entry.digest
                {
                    self.note_forgotten(run.lead(), Label::Forgotten(actor, key, digest));
                }
            }
        }
    }

    /// So that a late copy of the event that began a forgotten run does not begin it again.
    fn note_forgotten(&mut self, lead: Option<Key<Run>>, label: Label) {
        let queue = match lead {
            Some(lead) => &mut self.runs[lead].answers,
            None => &mut self.recent,
        };
        let entry = Entry {
            digest: None,
            answer: Answer::Accepted,
        };
        self.answers.keep(queue, label, entry);
    }
}
