//! What a checked event will do, and the doing of it.

use std::collections::BTreeSet;
use std::mem;

use super::opening::Plan;
use super::{Router, Rules};
use crate::routing::Cost;
use crate::routing::event::{
    ActorKind, Ask, Body, ContextUsage, Delivery, Event, FlattenReason, Task,
};
use crate::routing::state::{
    Answer, AnswerQueue, Entry, Key, Label, Participant, Pause, Phase, Run, Space, SpaceInfo,
};

pub(super) enum Change<'a> {
    Add(Box<Participant>),
    RemoveHarness(Key<Participant>),
    OpenSpace(SpaceInfo, BTreeSet<Key<Participant>>),
    Join(Key<Space>, Key<Participant>),
    Leave(Key<Space>, Key<Participant>),
    CloseSpace(Key<Space>, Rules),
    Start(Box<Run>),
    Open(&'a Task, Box<Plan>),
    Flatten {
        task: &'a Task,
        reason: FlattenReason,
        lead: Key<Run>,
        sent_from: Key<Space>,
    },
    Update(Key<Run>, Update),
    /// These runs, each after its lead.
    Forget(Vec<Key<Run>>),
}

/// A change to a run that exists.
pub(super) enum Update {
    Nothing,
    OpenAsk(Ask),
    CloseAsk(Ask),
    Pause(Pause),
    Total(Cost),
    Context(ContextUsage),
    /// It ends, perhaps with a new total.
    End(Phase, Option<Cost>),
    /// The host ends a run with this error, which its harness has yet to hear.
    Fail(String, Option<Cost>),
    Cancel(Option<String>),
    Deliver(Delivery),
}

/// What an event's answer is kept with, and dropped with.
enum Owner {
    Run(Key<Run>),
    Participant(Key<Participant>),
    Space(Key<Space>),
    /// The answer joins the host's recent ones.
    None,
}

impl Router {
    /// Makes the change, adds the events that it causes to `out`, and keeps the answer for a repeat.
    pub(super) fn make(
        &mut self,
        change: Change<'_>,
        event: &Event,
        digest: Option<u32>,
        out: &mut Vec<Event>,
    ) -> Answer {
        let mut answer = Answer::Accepted;
        let owner = match change {
            Change::Add(participant) => Owner::Participant(self.directory.add(*participant)),
            Change::OpenSpace(info, members) => Owner::Space(self.directory.open(info, members)),
            Change::Start(run) => {
                answer = Answer::Started;
                Owner::Run(self.runs.insert(*run, &mut self.directory))
            }
            Change::Open(task, mut plan) => {
                self.note_started(plan.lane.lead);
                plan.lane.digest = digest;
                let lane = self.open(*plan, task, out);
                answer = Answer::Opened(lane);
                Owner::Run(lane)
            }
            Change::Flatten {
                task,
                reason,
                lead,
                sent_from,
            } => {
                self.note_started(lead);
                answer = Answer::Flattened(reason);
                let label = Label::Task(lead, task.task_id.clone());
                self.answers.keep(
                    &mut self.runs[lead].answers,
                    label,
                    Entry { digest, answer },
                );
                out.push(self.step_log(task, reason, lead, sent_from));
                Owner::Run(lead)
            }
            Change::Update(run, update) => {
                if is_from_the_runs_own_harness(event) {
                    self.note_started(run);
                }
                self.update(run, update, out);
                Owner::Run(run)
            }
            Change::Join(space, who) => {
                self.directory.join(space, who);
                Owner::None
            }
            Change::Leave(space, who) => {
                self.directory.leave(space, who);
                Owner::None
            }
            Change::RemoveHarness(harness) => {
                let added = mem::take(&mut self.directory[harness].answers);
                self.move_to_recent(added);
                self.remove_harness(harness, out);
                Owner::None
            }
            Change::CloseSpace(space, rules) => {
                let opened = mem::take(&mut self.directory[space].answers);
                self.move_to_recent(opened);
                self.close_space(space, rules, out);
                Owner::None
            }
            Change::Forget(runs) => {
                self.forget(&runs);
                Owner::None
            }
        };
        if let Some(key) = &event.idempotency_key {
            let queue = match owner {
                Owner::Run(run) => &mut self.runs[run].answers,
                Owner::Participant(who) => &mut self.directory[who].answers,
                Owner::Space(space) => &mut self.directory[space].answers,
                Owner::None => &mut self.recent,
            };
            let label = Label::Key(event.actor.clone(), key.clone());
            self.answers.keep(queue, label, Entry { digest, answer });
        }
        answer
    }

    fn update(&mut self, run: Key<Run>, update: Update, out: &mut Vec<Event>) {
        if let Update::Total(total) | Update::End(_, Some(total)) | Update::Fail(_, Some(total)) =
            update
        {
            self.runs.set_cost(run, total);
        }
        match update {
            Update::Nothing | Update::Total(_) => {}
            Update::OpenAsk(ask) => self.set_ask(run, ask, true, out),
            Update::CloseAsk(ask) => self.set_ask(run, ask, false, out),
            Update::Pause(pause) => self.set_pause(run, pause, out),
            Update::Context(context) => self.runs[run].context = Some(context),
            Update::End(ending, _) => self.end(run, ending, out),
            Update::Fail(error, _) => self.fail_and_tell(run, error, out),
            Update::Cancel(reason) => self.cancel(run, reason.as_deref(), out),
            Update::Deliver(delivery) => self.deliver(run, delivery, out),
        }
    }

    fn set_ask(&mut self, run: Key<Run>, ask: Ask, open: bool, out: &mut Vec<Event>) {
        if self.runs.set_ask(run, ask, open) {
            self.announce(run, out);
            self.announce_above(run, out);
        }
    }

    fn note_started(&mut self, run: Key<Run>) {
        if let Some(lane) = &mut self.runs[run].lane {
            lane.started = true;
        }
    }

    /// So that a late copy of the event that added something does not bring it back.
    fn move_to_recent(&mut self, mut queue: AnswerQueue) {
        while let Some((label, entry)) = self.answers.pop(&mut queue) {
            self.answers.keep(&mut self.recent, label, entry);
        }
    }
}

/// For an event about a run that exists. A cancel or a delivery comes from the lane's lead, so it does
/// not show that the lane's own harness has started.
fn is_from_the_runs_own_harness(event: &Event) -> bool {
    event.actor.kind == ActorKind::Harness
        && !matches!(
            event.body,
            Body::RunCancel { .. } | Body::LaneDelivered { .. } | Body::LaneDeliveryFailed { .. }
        )
}
