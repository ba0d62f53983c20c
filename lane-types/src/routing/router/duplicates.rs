//! Recognises a request that has been answered before.

use super::Router;
use crate::routing::Refusal;
use crate::routing::event::{Body, Event, FlattenReason, Task};
use crate::routing::state::{Answer, Entry, Key, Label, Run};

impl Router {
    /// The answer that this same event got, by its idempotency key or by its task's id.
    pub(super) fn earlier_answer(
        &self,
        event: &Event,
        digest: u32,
    ) -> Result<Option<Answer>, Refusal> {
        if let Some(key) = &event.idempotency_key
            && let Some(entry) = self
                .answers
                .find(&Label::Key(event.actor.clone(), key.clone()))
        {
            if self.answers_event(entry, event, digest) {
                return Ok(Some(entry.answer));
            }
            return Err(Refusal::KeyReused {
                idempotency_key: key.clone(),
            });
        }
        self.check_not_forgotten(event, digest)?;
        Ok(match &event.body {
            Body::Task(task) => self.earlier_answer_to_task(event, task, digest),
            _ => None,
        })
    }

    /// Refuses a late copy of the event that began a forgotten run, which would begin it again.
    fn check_not_forgotten(&self, event: &Event, digest: u32) -> Result<(), Refusal> {
        let (Some(key), Some(run_id)) = (&event.idempotency_key, &event.run_id) else {
            return Ok(());
        };
        let refusal = match &event.body {
            Body::RunStarted { .. } => Refusal::UnknownRun {
                run_id: run_id.clone(),
            },
            Body::Task(task) if self.runs.find(run_id).is_some() => Refusal::UnknownLane {
                lane_id: task.task_id.clone(),
            },
            _ => return Ok(()),
        };
        let label = Label::Forgotten(event.actor.clone(), key.clone(), digest);
        if self.answers.find(&label).is_some() {
            return Err(refusal);
        }
        Ok(())
    }

    /// Whether `entry`, which has the event's key, answered this very event and not a different one.
    fn answers_event(&self, entry: Entry, event: &Event, digest: u32) -> bool {
        // An entry from a version 1 snapshot has no digest, so only the kind of answer can tell.
        let has_same_digest = entry.digest.is_none_or(|first| first == digest);
        if let Body::Task(task) = &event.body {
            return match entry.answer {
                Answer::Opened(lane) => self.was_opened_by(lane, event, task, digest),
                Answer::Flattened(_) => has_same_digest,
                Answer::Accepted | Answer::Started => false,
            };
        }
        has_same_digest && matches!(entry.answer, Answer::Accepted | Answer::Started)
    }

    fn earlier_answer_to_task(&self, event: &Event, task: &Task, digest: u32) -> Option<Answer> {
        if let Some(lane) = self.runs.find_lane(&task.task_id)
            && self.was_opened_by(lane, event, task, digest)
        {
            return Some(Answer::Opened(lane));
        }
        let lead = self.runs.find(event.run_id.as_ref()?)?;
        let entry = self
            .answers
            .find(&Label::Task(lead, task.task_id.clone()))?;
        let is_same = self.drives(event, lead) && entry.digest.is_none_or(|first| first == digest);
        // A task that was flattened only because its id was in use gets a new decision once it is not.
        let is_free_again = matches!(entry.answer, Answer::Flattened(FlattenReason::IdTaken))
            && !self.is_taken(task, lead);
        (is_same && !is_free_again).then_some(entry.answer)
    }

    /// The digest only adds to the other tests, so no collision can hand over another's lane.
    fn was_opened_by(&self, key: Key<Run>, event: &Event, task: &Task, digest: u32) -> bool {
        let run = &self.runs[key];
        let Some(lane) = &run.lane else {
            return false;
        };
        let lead = &self.runs[lane.lead];
        lane.info.id == task.task_id
            && event.run_id.as_ref() == Some(&lead.id)
            && self.drives(event, lane.lead)
            && task.on_behalf_of.as_ref() == Some(&self.directory[lane.person].id)
            && *task.goal == *run.goal
            && lane.digest.is_none_or(|first| first == digest)
    }
}
