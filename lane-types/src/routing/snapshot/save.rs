//! From a router to its stored form.

use super::format::{
    Contents, SavedAnswer, SavedContext, SavedLabel, SavedLane, SavedParticipant, SavedProgress,
    SavedRun, SavedSettings, SavedSpace, Token, Whole,
};
use crate::routing::event::Actor;
use crate::routing::state::{Answer, AnswerQueue, Entry, Key, Label, Participant, Run, Space};
use crate::routing::{Router, Usd};

impl Contents {
    pub(super) fn of(router: &Router) -> Self {
        let directory = &router.directory;
        let settings = router.settings.clone();
        let participant = |participant: &Participant| SavedParticipant {
            id: participant.id.clone(),
            name: participant.name.clone(),
            harness: participant.harness.clone(),
            removed: participant.removed,
            keys: save_keys(router, &participant.answers),
        };
        let space = |space: &Space| SavedSpace {
            info: space.info.clone(),
            members: space
                .members
                .iter()
                .map(|&key| directory[key].id.clone())
                .collect(),
            keys: save_keys(router, &space.answers),
        };
        Self {
            settings: SavedSettings {
                max_live_lanes: Whole::new(settings.max_live_lanes),
                max_tree_lanes: Some(Whole::new(settings.max_tree_lanes)),
                lane_prefix: settings.lane_prefix,
                run_prefix: settings.run_prefix,
                space_prefix: settings.space_prefix,
                child_prefix: settings.child_prefix,
            },
            participants: directory.participants().iter().map(participant).collect(),
            spaces: directory.spaces().iter().map(space).collect(),
            runs: router
                .runs
                .iter()
                .map(|run| save_run(router, run))
                .collect(),
            lasting_keys: save_keys(router, &router.lasting),
            recent_keys: save_keys(router, &router.recent),
        }
    }
}

fn save_run(router: &Router, run: &Run) -> SavedRun {
    let directory = &router.directory;
    let space_id = |key: Key<Space>| directory[key].info.id.clone();
    let mut answers = Vec::with_capacity(run.answers.len());
    for (label, entry) in router.answers.iter(&run.answers) {
        let answer = match entry.answer {
            Answer::Accepted => SavedAnswer::Accepted,
            Answer::Started => SavedAnswer::Started,
            Answer::Opened(_) => SavedAnswer::Opened,
            Answer::Flattened(reason) => SavedAnswer::Flattened(reason),
        };
        answers.push((save_label(router, label, entry), answer));
    }
    // Restoring adds up the lanes that are saved, so only the rest of the total is stored.
    let mut saved_cost = Usd::ZERO;
    for &key in &run.opened {
        let lane = &router.runs[key];
        saved_cost = saved_cost + lane.own_cost().usd + lane.lanes_cost;
    }
    let forgotten = run.lanes_cost.nanos() - saved_cost.nanos();
    SavedRun {
        id: run.id.clone(),
        harness: directory[run.harness].id.clone(),
        space: space_id(run.space),
        lane: run.lane.as_ref().map(|lane| SavedLane {
            info: lane.info.clone(),
            lead: router.runs[lane.lead].id.clone(),
            person: directory[lane.person].id.clone(),
            sent_from: space_id(lane.sent_from),
            also_linked: lane.also_linked.map(space_id),
            digest: lane.digest.map(Whole::new),
            passed_on: lane.passed_on.clone(),
            unstarted: run.is_unstarted(),
        }),
        progress: SavedProgress {
            goal: run.goal.clone().into(),
            phase: run.phase.clone(),
            cost: run.cost,
            context: run.context.map(|context| SavedContext {
                used_tokens: Whole::new(context.used_tokens),
                limit_tokens: Whole::new(context.limit_tokens),
            }),
        },
        answers,
        forgotten_cost: (forgotten > 0).then(|| Whole::new(forgotten)),
        // A paused run opens no lanes, so one that has none live will never have any to hold.
        pauses_lanes: run.pauses_lanes && run.live_below > 0,
    }
}

fn save_keys(router: &Router, queue: &AnswerQueue) -> Vec<SavedLabel> {
    let entries = router.answers.iter(queue);
    entries
        .map(|(label, entry)| save_label(router, label, entry))
        .collect()
}

fn save_label(router: &Router, label: &Label, entry: Entry) -> SavedLabel {
    let (actor, token) = match label.clone() {
        Label::Key(actor, key) => (actor, Token::Key(key)),
        Label::Forgotten(actor, key, digest) => (actor, Token::Forgotten(key, Whole::new(digest))),
        Label::Task(lead, id) => (
            Actor::harness(router.run_at(lead).harness().clone()),
            Token::Task(id),
        ),
    };
    SavedLabel {
        actor,
        token,
        digest: entry.digest.map(Whole::new),
    }
}
