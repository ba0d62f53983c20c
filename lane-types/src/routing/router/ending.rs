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
            while let Some(entry) = self.answers.pop(&mut run.answers) {
                if let (Label::Key(actor, key), Some(digest), Answer::Started | Answer::Opened(_)) =
                    (entry.label, entry.digest, entry.answer)
                {
                    self.note_forgotten(run.lead(), Label::Forgotten(actor, key, digest));
                }
            }
        }
    }

    fn note_forgotten(&mut self, lead: Option<Key<Run>>, label: Label) {
        let queue = lead.map_or(&mut self.recent, |lead| {
            self.runs[lead].has_past_tasks = true;
            &mut self.runs[lead].answers
        });
        self.answers
            .replace(queue, Entry::new(label, None, Answer::Accepted));
    }

    /// Gives back the memory of a past peak. More rows have been removed since the last time than
    /// this copies, so it adds a constant to the cost of each.
    pub(super) fn shrink_if_sparse(&mut self) {
        const WORTH_FREEING: usize = 1024;

        let (runs, answers) = (self.runs.table(), self.answers.table());
        let (people, spaces) = (self.directory.participants(), self.directory.spaces());
        let used = runs.len() + answers.len() + people.len() + spaces.len();
        let free =
            runs.free_slots() + answers.free_slots() + people.free_slots() + spaces.free_slots();
        if free > WORTH_FREEING + 3 * used {
            *self = self.rebuilt();
        }
    }
}
